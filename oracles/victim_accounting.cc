// P1: a victim is gone from all three sets of books.
#include <algorithm>

#include <fmt/core.h>

#include "oracles/checks.h"

namespace ykchaos {
namespace {

std::string DescribeAsker(const Rest& rest, PodId asker, Violation& violation) {
  if (!asker) return "none: quota preemption marked it";
  const std::string name = rest.roster().Name(asker);
  if (!rest.books.core_pods[asker].pending) return name + ", which no longer waits";
  violation.pods.push_back(asker);
  for (const NodeId node : rest.books.core_nodes.ids()) {
    if (std::ranges::count(rest.books.core_nodes[node].reservations, asker) == 0) continue;
    return fmt::format("{} is pending with triggeredPreemption: true, and holds the reservation of {}", name,
                       rest.roster().Name(node));
  }
  return name + " is pending with triggeredPreemption: true, and holds no reservation";
}

Violation DescribeSurvivor(const Rest& rest, PodId pod) {
  const Roster& roster = rest.roster();
  const ClusterPod& truth = rest.cluster.pods[pod];
  const NodeId node = truth.node ? truth.node : rest.books.core_pods[pod].allocated_on;
  Violation violation = {Rule::kVictimNotDeleted,
                         fmt::format("{} is marked as preempted, but is still {} on {} and nothing is deleting it",
                                     roster.Name(pod), kPodStates[truth.state], roster.Name(node)),
                         {pod},
                         {node}};

  const std::optional<TaskState>& task = rest.books.shim_pods[pod].task;
  std::vector<std::string>& details = violation.details;
  details.push_back(fmt::format("pod: requests {}, and has no deletionTimestamp", rest.Describe(roster.Request(pod))));
  details.push_back(fmt::format("task: {}", task ? kTaskStates[*task] : "not shown by the binary"));
  details.emplace_back("mark: preempted: true, so no later preemption picks it");
  if (const CoreApp* app = rest.FindApp(roster.AppOf(pod))) {
    const auto queue = std::ranges::find(rest.books.queues, app->queue, &CoreQueue::path);
    if (queue != rest.books.queues.end()) {
      details.push_back(fmt::format("preemptingResource of {}: {}", queue->path, rest.Describe(queue->preempting)));
      violation.queues.push_back(queue->path);
    }
  }
  const std::string asker = DescribeAsker(rest, rest.replay[pod].marked_for, violation);
  details.push_back("ask: " + asker);
  return violation;
}

}  // namespace

void CheckVictimsAreGone(const Rest& rest, Violations& found) {
  for (const PodId pod : rest.roster().pods().ids()) {
    const CorePod& core = rest.books.core_pods[pod];
    if (!core.marked && !rest.replay[pod].ever_marked) continue;
    const bool in_shim = rest.books.shim_pods[pod].cached;
    if (rest.cluster.pods[pod].IsLive()) {
      if (core.marked) found.push_back(DescribeSurvivor(rest, pod));
    } else if (core.allocated_on || in_shim) {
      const std::string_view holder = !in_shim ? "the core" : "the shim";
      found.push_back({Rule::kVictimNotReleased,
                       fmt::format("the victim {} has ended, but is still held by {}{}", rest.roster().Name(pod),
                                   holder, in_shim && core.allocated_on ? " and the core" : ""),
                       {pod}});
    }
  }
}

}  // namespace ykchaos
