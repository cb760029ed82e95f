// Go: core/pkg/webservice/{handlers.go,state_dump.go}
#include "harness/sim/books_of.h"

#include <algorithm>
#include <vector>

namespace ykchaos {
namespace {

std::vector<PodId> PodsOf(const std::vector<AskId>& asks) {
  std::vector<PodId> pods(asks.size());
  std::ranges::transform(asks, pods.begin(), PodOf);
  return pods;
}

void AddQueues(const Queue& queue, std::vector<CoreQueue>& queues) {
  queues.push_back({queue.path, queue.allocated, queue.pending, queue.preempting});
  for (const Queue* child : queue.children) AddQueues(*child, queues);
}

// Go: getUsersResourceUsage, getGroupsResourceUsage (handlers.go)
void AddUsage(const Accounts::ByName& accounts, bool are_groups, std::vector<TrackedUsage>& usage) {
  for (const auto& [name, account] : accounts) {
    for (const auto& [path, line] : account.lines) {
      if (line.used && !line.used->IsZero()) usage.push_back({are_groups, name, path, *line.used});
    }
  }
}

CorePod ViewOf(const Ask& ask) {
  if (ask.state == AskState::kPending) return {.pending = true, .triggered = ask.triggered};
  if (ask.state != AskState::kBooked) return {};
  return {.allocated_on = ask.foreign() ? NodeId() : ask.node, .marked = ask.marked};
}

}  // namespace

SchedulerBooks BooksOf(const Shim& shim, const Roster& roster) {
  SchedulerBooks books(roster.pods().size(), roster.nodes().size());
  const Core& core = shim.core_state();
  for (const PodId pod : roster.pods().ids()) {
    const ShimCache::Pod& cached = shim.cache()[pod];
    books.shim_pods[pod] = {cached.cached, cached.assumed, cached.node, cached.assigned ? cached.node : NodeId(),
                            shim.StateOfTask(pod)};
    if (core.asks.Contains(AskOf(pod))) books.core_pods[pod] = ViewOf(core.asks[AskOf(pod)]);
  }
  for (const NodeId id : roster.nodes().ids()) {
    books.shim_knows_node[id] = shim.cache().Knows(id) ? 1 : 0;
    if (!core.nodes.Contains(id)) continue;
    const Node& node = core.nodes[id];
    books.core_nodes[id] = {
        node.present,   node.schedulable,         node.capacity,        node.allocated,           node.occupied,
        node.available, PodsOf(node.allocations), PodsOf(node.foreign), PodsOf(node.reservations)};
    for (const AskId leaked : node.leaked) books.core_nodes[id].allocations.push_back(PodOf(leaked));
  }
  for (const auto& app : core.apps) {
    if (app != nullptr) books.apps.push_back({app->id, app->leaf->path, app->state, app->allocated});
  }
  AddQueues(core.root(), books.queues);
  std::vector<TrackedUsage>& usage = books.usage.emplace();
  AddUsage(core.accounts.users(), false, usage);
  AddUsage(core.accounts.groups(), true, usage);
  return books;
}

}  // namespace ykchaos
