#include "harness/search/campaign/operator_report.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "harness/operator/check/preemption_rights.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/exposure.h"
#include "harness/search/shrink/diagnosis.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kRemedySeeds = 10;

std::vector<PreemptionRights> RightsIn(const UserTree& tree) {
  std::vector<std::string> leaves;
  for (const Entrance& entrance : tree.entrances) {
    if (leaves.empty() || leaves.back() != entrance.leaf) leaves.push_back(entrance.leaf);
  }
  return RightsAmong(*tree.config->DefaultPartition(), leaves);
}

// One harm, on a scenario that has been shrunk for it.
class Case {
 public:
  Case(const Harmed& harmed, const Scenario& example, FixSet fixes) : harmed_(harmed), fixes_(fixes) {
    const bool is_steady = Harms(example, example.seed + 1);
    scenario = Shrink(example, {fixes, true}, [&](const Scenario& smaller) {
      return Harms(smaller, smaller.seed) && (!is_steady || Harms(smaller, smaller.seed + 1));
    });
    scenario.name = fmt::format("{}-{}", kHarms[harmed.harm], harmed.queue);
    std::ranges::replace(scenario.name, '.', '-');
  }

  std::string Describe() const {
    const Recording recording = Simulate(scenario, {scenario.seed, fixes_});
    const std::map<Harmed, Rule> harms = HarmsIn(recording);
    const FixSet cure = harms.contains(harmed_) ? FindCure(scenario, fixes_, harms.at(harmed_)) : FixSet();
    return fmt::format("{} can {}{}{}: {}. {}", harmed_.queue,
                       harmed_.harm == Harm::kDenied ? "be denied its guarantee" : "be taken below its guarantee",
                       IsUndisturbed(scenario) ? ", with no fault at all" : ", but only after a fault or a change",
                       cure.empty() ? "" : fmt::format(" ({})", Join(cure.Names())), Pods(recording.history), Remedy());
  }

  Scenario scenario;

 private:
  bool Harms(const Scenario& played, std::uint64_t seed) const {
    return HarmsIn(Simulate(played, {seed, fixes_})).contains(harmed_);
  }

  std::string Pods(const History& history) const {
    std::map<std::string, std::string> leaf_of;
    for (const Event& event : history.events) {
      if (event.kind == EventKind::kAppPlaced)
        leaf_of[history.roster.Name(event.app)] = history.roster.Name(event.queue());
    }
    std::vector<std::string> waves;
    for (const Submit* submit : ActionsOf<Submit>(scenario)) {
      const PodSpec& pod = submit->pod;
      waves.push_back(fmt::format("{} of {} {}", Plural(submit->count, pod.daemon ? "DaemonSet pod" : "pod"),
                                  scenario.types.Describe(pod.request),
                                  pod.foreign ? "of another scheduler" : "in " + leaf_of[pod.app]));
    }
    const std::string nodes = scenario.nodes.empty()
                                  ? ""
                                  : fmt::format("on {} of {}, ", Plural(scenario.nodes[0].count, "node"),
                                                scenario.types.Describe(scenario.nodes[0].node.capacity));
    return nodes + Join(waves, ", then ");
  }

  // The change must not merely take the guarantee's claim away: whoever was denied must then run.
  bool Avoids(Scenario changed) const {
    if (!HasValidConfigs(changed, nullptr)) return false;
    for (std::uint64_t seed = 1; seed <= kRemedySeeds; ++seed) {
      const Recording recording = Simulate(changed, {seed, fixes_});
      if (!HarmsIn(recording).empty()) return false;
      const ClusterState& cluster = recording.snapshot.cluster;
      for (const Event& event : recording.history.events) {
        if (harmed_.harm == Harm::kLost || event.kind != EventKind::kAppPlaced ||
            recording.history.roster.Name(event.queue()) != harmed_.queue)
          continue;
        const auto is_its_waiting_pod = [&](PodId pod) {
          return cluster.pods[pod].Waits() && recording.history.roster.AppOf(pod) == event.app;
        };
        for (const PodId pod : cluster.pods.ids()) {
          if (is_its_waiting_pod(pod)) return false;
        }
      }
    }
    return true;
  }

  bool AvoidedBy(const std::function<void(QueueSpec&, const std::string&)>& edit) const {
    Scenario changed = scenario;
    EditPartition(changed.queues, [&](PartitionConfig& partition) { ForEachQueue(partition.root, edit); });
    return Avoids(changed);
  }

  bool AvoidedByRenaming() const {
    Scenario changed = scenario;
    EditPartition(changed.queues, [&](PartitionConfig& partition) {
      ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& path) {
        queue.name += path == harmed_.queue ? "-renamed" : "";
      });
    });
    for (Submit* submit : ActionsOf<Submit>(changed)) {
      if ((submit->pod.queue + ".").starts_with(harmed_.queue + "."))
        submit->pod.queue.insert(harmed_.queue.size(), "-renamed");
    }
    // Pods that a rule places by their namespace or user would no longer get there.
    const bool still_used = std::ranges::any_of(ActionsOf<Submit>(changed), [](const Submit* submit) {
      return submit->pod.queue.find("-renamed") != std::string::npos;
    });
    return still_used && Avoids(changed);
  }

  std::string Remedy() const {
    const auto works = [](const std::string& change) {
      return fmt::format("A config change avoids this case: {}.", change);
    };
    const auto is_above = [&](const std::string& path) { return harmed_.queue.starts_with(path + "."); };
    if (harmed_.harm == Harm::kLost && AvoidedByRenaming())
      return works("rename it, so that its name starts no sibling's");
    if (harmed_.harm == Harm::kLost && AvoidedBy([&](QueueSpec& queue, const std::string& path) {
          if (path == harmed_.queue) queue.quota.properties["preemption.policy"] = "disabled";
        })) {
      return works("set its preemption.policy to disabled, at the price that it then keeps what it borrows too");
    }
    if (AvoidedBy([&](QueueSpec& queue, const std::string& path) {
          if (is_above(path)) queue.quota.properties.erase("priority.offset");
        })) {
      return works("take priority.offset off its ancestors");
    }
    for (const ResourceType type : scenario.nodes.empty() ? TypeSet() : scenario.nodes[0].node.capacity.types()) {
      const std::int64_t node = scenario.nodes[0].node.capacity[type];
      if (type != kPods && AvoidedBy([&](QueueSpec& queue, const std::string& path) {
            if (path == harmed_.queue && queue.quota.guaranteed.Has(type))
              queue.quota.guaranteed.Set(type, std::max(queue.quota.guaranteed[type], node));
          })) {
        return works("guarantee it no less than its largest victim takes");
      }
    }
    return harmed_.harm == Harm::kDenied ? "Neither a larger guarantee nor other offsets avoid it; only maxima that "
                                           "leave its guarantee free, so that it need not preempt."
                                         : "None of the config changes that were tried avoids it.";
  }

  const Harmed& harmed_;
  FixSet fixes_;
};

}  // namespace

bool CanEverPreempt(const UserTree& tree) {
  return std::ranges::any_of(RightsIn(tree), [](const PreemptionRights& rights) {
    return !rights.victims.empty() || rights.shares_guarantee;
  });
}

void AddOperatorReport(const Campaign& campaign, Report& report) {
  const UserTree& tree = *campaign.plan.tree;
  Section guarantees = {"Your guarantees"};
  if (tree.entrances.empty()) {
    guarantees.lines = {
        "This config can never preempt: no pod can get into any of its queues. Look at submitacl and the placement "
        "rules."};
  } else if (!CanEverPreempt(tree)) {
    guarantees.lines = {
        "This config can never preempt, so there was nothing to search. A full cluster stays as it is, whatever the "
        "priorities."};
  }
  for (const auto& [harmed, example] : campaign.result.exposure.examples()) {
    const Case shrunk(harmed, example, campaign.plan.build.AllFixes());
    guarantees.lines.push_back(shrunk.Describe());
    report.examples.emplace_back(shrunk.scenario.name, ScenarioText(shrunk.scenario));
  }
  if (report.examples.size() == Exposure::kMost)
    guarantees.lines.emplace_back("Queues that come later by name are not listed.");
  if (!report.examples.empty()) guarantees.lines.emplace_back("Each of these is a scenario in the folder examples.");
  if (guarantees.lines.empty()) guarantees.lines = {"In no run was a queue denied its guarantee, or taken below it."};
  report.opening.insert(report.opening.begin(), {guarantees, {"Who can preempt whom", DescribeRights(RightsIn(tree))}});
  std::erase_if(report.opening, [](const Section& section) { return section.lines.empty(); });
}

}  // namespace ykchaos
