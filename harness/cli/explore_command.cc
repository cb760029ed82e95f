#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/text_file.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_search.h"
#include "harness/cli/campaign_output.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/operator/audit/importer.h"
#include "harness/search/campaign/search.h"
#include "harness/sim/simulator.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr Duration kDefaultTime = 60s;

// Both 0 and N name the first shard, so a CI system may count its jobs from 0 or from 1.
Shard ParseShard(const std::string& text) {
  if (text.empty()) return {};
  const std::vector<std::string_view> parts = Split(text, '/');
  const std::optional<std::uint64_t> index = ParseNumber<std::uint64_t>(parts[0]);
  const std::optional<std::uint64_t> count = ParseNumber<std::uint64_t>(parts.back());
  if (parts.size() != 2 || !index || !count || *count == 0 || *count > kMostShards || *index > *count) {
    throw BadValue(fmt::format("--shard {}: write I/N, such as 0/4, with I from 0 to N - 1 or from 1 to N", text));
  }
  return {*index % *count, *count};
}

Duration TimeAllowed(const Arguments& arguments) {
  const Duration time = arguments.time.empty() ? kDefaultTime : ParseDuration(arguments.time);
  if (time <= 0s || time > kMaxScenarioTime) throw BadValue("--time should be above 0s, and at most 30 days (720h)");
  return time;
}

// From --dump or --scenario, whose resource types it puts in `types`.
UserSizes TakeSizes(const Arguments& arguments, ResourceTypes& types) {
  const std::unique_ptr<ClusterDump> cluster = LoadNamedDump(arguments);
  const std::optional<Scenario> sample = cluster ? TwinOf(*cluster).scenario : LoadNamedScenario(arguments);
  if (!sample) return {};
  types = sample->types;
  UserSizes sizes = SizesIn(*sample);
  if (sizes.empty())
    throw InputError({cluster ? arguments.dump : arguments.scenario},
                     "has no pod of YuniKorn's that requests something and fits a node, so it gives no sizes");
  return sizes;
}

// Gives the plan the user's queues, and judges them.
GuaranteeReport TakeQueues(const Arguments& arguments, CampaignPlan& plan) {
  const std::string& path = arguments.queues;
  ResourceTypes types;
  UserSizes sizes = TakeSizes(arguments, types);
  const FoundConfig found = FindQueueConfig(ReadTextFile(path), NameOfInput(path), types);
  for (const std::string& notice : found.notices) spdlog::warn("{}", notice);
  RequireRunnable(*found.config, found.file);
  RequireSmallEnoughToJudge(*found.config, found.file);
  plan.tree = std::make_shared<const UserTree>(MapUserTree(found.config, types, std::move(sizes)));
  GuaranteeReport report = {JudgeConfig(found.config, types, plan.build.AllFixes())};
  report.verdict.file = found.file;
  return report;
}

}  // namespace

ExitStatus ExploreCommand(const Arguments& arguments) {
  const SteadyClock::time_point began = SteadyClock::now();
  const Duration time = TimeAllowed(arguments);
  const Known known = LoadKnown(arguments.known);
  Campaign campaign = {.plan = {.model = &kSimulator,
                                .seed = arguments.seed.value_or(1),
                                .build = BuildChoice(arguments).For({}, TargetKind::kLive),
                                .runs = arguments.runs,
                                .shard = ParseShard(arguments.shard)},
                       .accepted = known.findings};
  std::optional<GuaranteeReport> guarantees;
  if (!arguments.queues.empty()) {
    guarantees = TakeQueues(arguments, campaign.plan);
    guarantees->accepted = known.harms;
    // The verdict on a config needs no search, so there is one only for those who ask.
    if (!arguments.runs && arguments.time.empty() && arguments.scheduler.empty() && campaign.plan.tree->sizes.empty())
      return WriteCampaign(campaign, guarantees, arguments);
  }
  // Whatever could be refused is tried now, and not after hours of work.
  std::optional<BinarySearch> binary;
  if (!arguments.scheduler.empty()) binary.emplace(arguments);
  const OutFolder out(arguments.out);

  Heartbeat heartbeat;
  SearchOptions search = {
      .jobs = std::min(arguments.jobs.value_or(Cores()), binary ? Cores() : std::numeric_limits<std::size_t>::max())};
  if (!arguments.runs) search.deadline = began + (binary ? binary->TimeForSimulator(time) : time);
  search.on_progress = [&](const CampaignResult& result) {
    heartbeat.Say(
        fmt::format("{}, {}", Plural(result.runs, "run"), Plural(result.findings.InOrder().size(), "finding")));
  };
  campaign.result = Search(campaign.plan, search);
  spdlog::info("{} in {:.1f}s", Plural(campaign.result.runs, "simulated run"),
               std::chrono::duration<double>(SteadyClock::now() - began).count());

  if (binary && !Interrupted()) binary->Play(campaign, arguments.runs ? Deadline::max() : began + time);
  const ExitStatus status = WriteCampaign(campaign, guarantees, arguments);
  if (binary) binary->KeepCorpus();
  return status;
}

}  // namespace ykchaos
