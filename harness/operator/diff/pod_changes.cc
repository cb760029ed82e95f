#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/operator/audit/importer.h"
#include "harness/operator/audit/pod_facts.h"
#include "harness/operator/diff/comparisons.h"
#include "harness/sim/simulate.h"
#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

using enum Change::Effect;

// They are fixed, so that the answer is.
constexpr std::uint64_t kSeeds = 3;

using PodsByQueue = std::map<std::string, std::set<std::string>>;

// What has become of the cluster's own pods in one run.
struct Fates {
  PodsByQueue evicted;
  PodsByQueue waiting;
};

Fates FatesIn(const History& history, const ClusterTwin& twin) {
  const Roster& roster = history.roster;
  ClusterState cluster(roster.nodes().size());
  std::set<PodId> victims;
  for (const Event& event : history.events) {
    cluster.Apply(event);
    if (event.kind == EventKind::kMarked) victims.insert(event.pod);
  }
  Fates fates;
  for (const PodId pod : cluster.pods.ids()) {
    const PodSpec& spec = roster.Spec(pod);
    const auto names = twin.pod_names.find(spec.name);
    const std::size_t ordinal = roster.pods()[pod].ordinal;
    if (names == twin.pod_names.end() || ordinal >= names->second.size() || roster.pods()[pod].predecessor) continue;
    if (victims.contains(pod)) fates.evicted[spec.queue].insert(names->second[ordinal]);
    if (cluster.pods[pod].Waits()) fates.waiting[spec.queue].insert(names->second[ordinal]);
  }
  return fates;
}

// Both start from the old config, so that what the cluster's own lacks of it is not blamed on the new one.
std::vector<Fates> FatesAfter(const QueueConfig& config, const ConfigPair& pair, const ClusterTwin& twin) {
  Scenario scenario = twin.scenario;
  scenario.types = pair.types;
  Time at = scenario.steps.empty() ? 0s : std::ranges::max_element(scenario.steps, {}, &Step::at)->at;
  for (const PartitionConfig* partition : {&pair.old_partition(), config.DefaultPartition()})
    scenario.steps.push_back({at += 5s, Reload{std::make_shared<const QueueConfig>(QueueConfig{{*partition}})}});
  std::vector<Fates> fates;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed)
    fates.push_back(FatesIn(Simulate(scenario, {seed}).history, twin));
  return fates;
}

// A queue is worse off if it has more such pods in every run than in any run with the old config.
void AddIncreases(std::vector<Fates>& before, std::vector<Fates>& after, PodsByQueue Fates::* which, Changes& changes) {
  for (const auto& [queue, pods] : PodsByQueue(after[0].*which)) {
    std::size_t most_before = 0;
    std::size_t least_after = pods.size();
    bool varies = false;
    for (Fates& run : before) most_before = std::max(most_before, (run.*which)[queue].size());
    for (Fates& run : after) {
      least_after = std::min(least_after, (run.*which)[queue].size());
      varies = varies || (run.*which)[queue] != pods;
    }
    if (least_after <= most_before) continue;
    std::vector<std::string> names;
    std::ranges::set_difference(pods, (before[0].*which)[queue], std::back_inserter(names));
    const bool is_eviction = which == &Fates::evicted;
    Change& change = changes.emplace_back(
        Change{Change::Topic::kOwnPods,
               kWorse,
               is_eviction ? "evicted" : "left-waiting",
               fmt::format("{} of {} would {}: {}", Plural(names.size(), is_eviction ? "running pod" : "pending pod"),
                           queue, is_eviction ? "be evicted" : "no longer get a node", JoinSome(names)),
               {queue},
               {},
               names});
    if (varies) change.details.emplace_back("Which ones is up to chance, so others may be hit in their place.");
  }
}

bool IsConfigured(const PartitionConfig& partition, const std::string& path) {
  return std::cmp_equal(QueuesToward(partition, path).size(), std::ranges::count(path, '.') + 1);
}

void AddStranded(const ConfigPair& pair, const ClusterDump& cluster, Changes& changes) {
  std::map<std::string, std::vector<std::string>> running;
  for (const PodFacts& pod : GatherFacts(cluster).pods) {
    if (pod.IsLive() && !pod.node.empty() && pod.app != nullptr)
      running[pod.app->queue].push_back(fmt::format("{}/{}", pod.Namespace(), pod.Name()));
  }
  for (const auto& [queue, pods] : running) {
    const std::vector<const QueueSpec*> was = QueuesToward(pair.old_partition(), queue);
    const std::vector<const QueueSpec*> is = QueuesToward(pair.new_partition(), queue);
    const bool is_retyped = IsConfigured(pair.new_partition(), queue) && !is.back()->IsLeaf();
    if (is.size() >= was.size() && !is_retyped) continue;
    changes.push_back(
        {Change::Topic::kOwnPods,
         kWorse,
         "stranded",
         fmt::format("{} would be stranded in {}: {}", Plural(pods.size(), "running pod"), queue, JoinSome(pods)),
         {queue},
         {is_retyped ? "They go on running, but their applications get no further pod, and no replacement."
                     : "They go on running while the queue drains. It takes no new application."},
         pods});
  }
}

void AddOverMax(const ConfigPair& pair, const ClusterDump& cluster, Changes& changes) {
  std::vector<CoreQueue> totals;
  if (cluster.root) cluster.root->ListTotals(totals);
  for (const CoreQueue& queue : totals) {
    const auto is_over = [&](const PartitionConfig& partition) {
      return IsConfigured(partition, queue.path) &&
             !queue.allocated.FitsOpen(EffectiveLimit(QueuesToward(partition, queue.path).back()->quota.max));
    };
    if (!is_over(pair.new_partition()) || is_over(pair.old_partition())) continue;
    changes.push_back({Change::Topic::kOwnPods,
                       kChanged,
                       "over-max",
                       fmt::format("{} holds {}, which is above its new max. It starts nothing until it is below that",
                                   queue.path, pair.types.Describe(queue.allocated)),
                       {queue.path}});
  }
}

}  // namespace

Changes PodChanges(const ConfigPair& pair, const ClusterDump& cluster, std::vector<std::string>& notices) {
  const ClusterTwin twin = TwinOf(cluster);
  notices.insert(notices.end(), twin.scenario.notices.begin(), twin.scenario.notices.end());
  std::vector<Fates> before = FatesAfter(*pair.before.config, pair, twin);
  std::vector<Fates> after = FatesAfter(*pair.after.config, pair, twin);
  Changes changes;
  AddIncreases(before, after, &Fates::evicted, changes);
  AddIncreases(before, after, &Fates::waiting, changes);
  AddStranded(pair, cluster, changes);
  AddOverMax(pair, cluster, changes);
  return changes;
}

}  // namespace ykchaos
