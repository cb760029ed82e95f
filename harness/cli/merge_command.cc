#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "core/base/text_file.h"
#include "harness/cli/campaign_output.h"
#include "harness/cli/commands.h"
#include "harness/search/campaign/campaign_file.h"

namespace ykchaos {
namespace {

constexpr std::size_t kLargestCampaign = std::size_t{256} << 20;

std::filesystem::path CampaignFileAt(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored)) return path;
  if (std::filesystem::exists(path / "campaign-2.json", ignored))
    throw InputError({path}, "holds several campaigns; name the campaign*.json that you mean");
  if (!std::filesystem::exists(path / "campaign.json", ignored))
    throw InputError({path}, "holds no campaign.json; did its shard run to the end?");
  return path / "campaign.json";
}

}  // namespace

ExitStatus MergeCommand(const Arguments& arguments) {
  std::vector<std::pair<std::string, Campaign>> shards;
  for (const std::string& input : arguments.inputs) {
    const std::filesystem::path file = CampaignFileAt(input);
    shards.emplace_back(file, CampaignFromJson(ReadTextFile(file, kLargestCampaign), file));
    if (shards.back().second.result.interrupted) spdlog::warn("{}: this shard was interrupted", file.string());
  }
  Campaign merged = MergeShards(shards);
  if (!arguments.known.empty()) merged.accepted = LoadKnownFindings(arguments.known);
  const ExitStatus status = WriteCampaign(merged, arguments);
  return status == ExitStatus::kAsExpected && merged.result.interrupted ? ExitStatus::kCouldNotJudge : status;
}

}  // namespace ykchaos
