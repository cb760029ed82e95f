#include "harness/search/campaign/campaign.h"

#include <map>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "harness/yunikorn/config/config_writer.h"

namespace ykchaos {
namespace {

// What all the shards of a campaign have in common, in words.
std::string Describe(const CampaignPlan& plan) {
  const std::vector<std::string> fixes = plan.build.fixes.Names();
  std::string queues =
      plan.tree == nullptr
          ? ""
          : fmt::format(", queues {:016x}", HashName(QueueConfigText(*plan.tree->config, plan.tree->types)));
  if (plan.tree != nullptr && !plan.tree->sizes.empty())
    queues += fmt::format(", {} of nodes and {} of pods", Plural(plan.tree->sizes.nodes.size(), "size"),
                          plan.tree->sizes.pods.size());
  return fmt::format("seed {}, {}, {}, profile {}{}{}{}", plan.seed, plan.runs ? Plural(*plan.runs, "run") : "timed",
                     Plural(plan.shard.count, "shard"), kProfiles[plan.build.profile], fixes.empty() ? "" : " with ",
                     Join(fixes), queues);
}

}  // namespace

void Incidents::Add(const Incidents& other) {
  constexpr std::size_t kMostKept = 10;
  count += other.count;
  kept.insert(other.kept.begin(), other.kept.end());
  while (kept.size() > kMostKept) kept.erase(std::prev(kept.end()));
}

bool CampaignResult::HardlyPreempts() const {
  // Among fewer scenarios it may be chance.
  constexpr std::uint64_t kTellingScenarios = 50;
  if (fresh_preempting && fresh_live_scenarios >= kTellingScenarios)
    return *fresh_preempting * 10 < fresh_live_scenarios;
  return preempting * 10 < runs || runs == 0;
}

void CampaignResult::Add(const CampaignResult& other) {
  for (const auto total :
       {&CampaignResult::runs, &CampaignResult::preempting, &CampaignResult::failing, &CampaignResult::audited,
        &CampaignResult::live_runs, &CampaignResult::fresh_live_scenarios}) {
    this->*total += other.*total;
  }
  for (const auto incidents :
       {&CampaignResult::restless, &CampaignResult::own_faults, &CampaignResult::doubts, &CampaignResult::drift})
    (this->*incidents).Add(other.*incidents);
  for (std::size_t probe = 0; probe < probes.size(); ++probe) probes[probe] += other.probes[probe];
  if (other.fresh_preempting) fresh_preempting = fresh_preempting.value_or(0) + *other.fresh_preempting;
  if (coverage.functions.empty()) coverage = other.coverage;
  AddBlocks(reached, other.reached);
  for (const Finding* finding : other.findings.All()) findings.Add(*finding);
  interrupted = interrupted || other.interrupted;
}

Campaign MergeShards(const std::vector<std::pair<std::string, Campaign>>& shards) {
  const auto& [first_file, first] = shards.at(0);
  Campaign merged = {first.plan};
  std::map<std::uint64_t, std::string> files;
  for (const auto& [file, shard] : shards) {
    if (Describe(shard.plan) != Describe(first.plan)) {
      throw InputError({file}, fmt::format("is of another campaign ({}) than {} ({})", Describe(shard.plan), first_file,
                                           Describe(first.plan)));
    }
    if (const auto [other, is_new] = files.emplace(shard.plan.shard.index, file); !is_new)
      throw InputError({file}, "is the same shard as " + other->second);
    if (!merged.result.coverage.functions.empty() && !shard.result.coverage.functions.empty() &&
        merged.result.coverage != shard.result.coverage)
      throw InputError({file}, "has searched another build of the scheduler than the shards before it");
    merged.result.Add(shard.result);
    merged.accepted.Add(shard.accepted);
  }
  const std::uint64_t count = first.plan.shard.count;
  std::vector<std::string> missing;
  for (std::uint64_t index = 0; index < count; ++index) {
    if (!files.contains(index))
      missing.push_back(fmt::format("{}/{}", index, count) + (index == 0 ? fmt::format(" (or {0}/{0})", count) : ""));
  }
  if (!missing.empty())
    throw InputError({first_file},
                     fmt::format("its campaign has {}; missing: {}", Plural(count, "shard"), JoinSome(missing)));
  merged.plan.shard = {};
  return merged;
}

}  // namespace ykchaos
