#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "core/base/text_file.h"
#include "harness/cli/campaign_output.h"
#include "harness/cli/commands.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/sim/simulator.h"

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
  std::optional<GuaranteeReport> guarantees;
  std::vector<Example> searched;
  for (const std::string& input : arguments.inputs) {
    const std::filesystem::path file = CampaignFileAt(input);
    const std::string text = ReadTextFile(file, kLargestCampaign);
    shards.emplace_back(file, CampaignFromJson(text, file, kSimulator));
    if (shards.back().second.result.interrupted) spdlog::warn("{}: this shard was interrupted", file.string());
    if (shards.back().second.plan.tree == nullptr) continue;
    // Every shard has the same verdict on the config.
    if (!guarantees) guarantees = GuaranteeReportIn(text, file);
    std::ranges::move(SearchedExamplesIn(text, file), std::back_inserter(searched));
  }
  Campaign merged = MergeShards(shards);
  if (const UserTree* tree = merged.plan.tree.get(); tree != nullptr && !guarantees)
    guarantees = {JudgeConfig(tree->config, tree->types, merged.plan.build.AllFixes())};
  if (guarantees) std::ranges::move(searched, std::back_inserter(guarantees->verdict.examples));
  if (!arguments.known.empty()) {
    const Known known = LoadKnown(arguments.known);
    merged.accepted = known.findings;
    if (guarantees) guarantees->accepted = known.harms;
  }
  return WriteCampaign(merged, guarantees, arguments);
}

}  // namespace ykchaos
