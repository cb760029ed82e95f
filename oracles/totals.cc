// P3, at rest: each of the core's totals equals the sum of its parts.
#include <fmt/core.h>

#include "oracles/checks.h"

namespace ykchaos {
namespace {

struct Sums {
  Resources allocated;
  Resources placeholders;
  Resources pending;
  Resources preempting;
};

// Returns the violation, if there is one, for the caller to name its object.
Violation* Compare(const Rest& rest, std::string_view owner, std::string_view total_name, const Resources& total,
                   const Resources& parts, Violations& found) {
  if (total.SameAmounts(parts)) return nullptr;
  found.push_back({Rule::kTotalMismatch, fmt::format("{} of {} is {}, but its parts add up to {}", total_name, owner,
                                                     rest.Describe(total), rest.Describe(parts))});
  return &found.back();
}

Resources SumOf(const Rest& rest, const std::vector<PodId>& pods) {
  Resources sum;
  for (const PodId pod : pods) sum += rest.roster().Request(pod);
  return sum;
}

void CheckNodes(const Rest& rest, Violations& found) {
  for (const NodeId id : rest.books.core_nodes.ids()) {
    const CoreNode& node = rest.books.core_nodes[id];
    if (!node.known) continue;
    const auto compare = [&](std::string_view name, const Resources& total, const Resources& parts) {
      if (Violation* violation = Compare(rest, rest.roster().Name(id), name, total, parts, found)) {
        violation->nodes = {id};
        violation->pods = node.foreign;
      }
    };
    compare("capacity", node.capacity, rest.roster().Spec(id).capacity);
    compare("allocated", node.allocated, SumOf(rest, node.allocations));
    compare("occupied", node.occupied, SumOf(rest, node.foreign));
    compare("available", node.available, node.capacity - node.allocated - node.occupied);
  }
}

Sums SumsOf(const Rest& rest, AppId app) {
  Sums sums;
  for (const PodId pod : rest.replay[app].pods) {
    const CorePod& core = rest.books.core_pods[pod];
    const PodSpec& spec = rest.roster().Spec(pod);
    if (core.allocated_on) (spec.placeholder ? sums.placeholders : sums.allocated) += spec.request;
    if (core.pending) sums.pending += spec.request;
    if (core.marked) sums.preempting += spec.request;
  }
  return sums;
}

}  // namespace

void CheckTotals(const Rest& rest, Violations& found) {
  CheckNodes(rest, found);
  const std::vector<CoreQueue>& queues = rest.books.queues;
  std::vector<Sums> by_queue(queues.size());
  for (const CoreApp& app : rest.books.apps) {
    const Sums sums = SumsOf(rest, app.id);
    Compare(rest, rest.roster().Name(app.id), "usedResource", app.allocated, sums.allocated, found);
    for (std::size_t i = 0; i < queues.size(); ++i) {
      const std::string& path = queues[i].path;
      if (!app.queue.starts_with(path) || (app.queue.size() > path.size() && app.queue[path.size()] != '.')) continue;
      by_queue[i].allocated += sums.allocated + sums.placeholders;
      by_queue[i].pending += sums.pending;
      by_queue[i].preempting += sums.preempting;
    }
  }
  for (std::size_t i = 0; i < queues.size(); ++i) {
    const auto compare = [&](std::string_view name, const Resources& total, const Resources& parts) {
      if (Violation* violation = Compare(rest, queues[i].path, name, total, parts, found)) {
        violation->queues = {queues[i].path};
      }
    };
    compare("allocatedResource", queues[i].allocated, by_queue[i].allocated);
    compare("pendingResource", queues[i].pending, by_queue[i].pending);
    compare("preemptingResource", queues[i].preempting, by_queue[i].preempting);
  }
}

}  // namespace ykchaos
