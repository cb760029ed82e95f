// P3, at rest: cluster, shim and core agree pod by pod and node by node.
#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/checks.h"

namespace ykchaos {
namespace {

// Where the core's nodes list a pod.
struct Listing {
  NodeId node;
  int times = 0;
};

IdVector<PodId, Listing> ListingsOf(const Rest& rest) {
  IdVector<PodId, Listing> listings(rest.roster().pods().size());
  for (const NodeId id : rest.books.core_nodes.ids()) {
    const CoreNode& node = rest.books.core_nodes[id];
    for (const auto* pods : {&node.allocations, &node.foreign}) {
      for (const PodId pod : *pods) listings[pod] = {id, listings[pod].times + 1};
    }
  }
  return listings;
}

Violation DescribeMissing(const Rest& rest, std::vector<PodId> missing) {
  const Roster& roster = rest.roster();
  Resources really_used;
  std::size_t running = 0;
  for (const PodId pod : roster.pods().ids()) {
    if (!rest.cluster.pods[pod].HoldsRoom()) continue;
    really_used += roster.Request(pod);
    ++running;
  }
  Resources believed;
  for (const CoreNode& node : rest.books.core_nodes) believed += node.allocated + node.occupied;

  Violation violation = {
      Rule::kAllocationMissing,
      fmt::format("the core has no allocation for {} of {} on nodes: it believes that {} is in use, "
                  "and really {} is",
                  missing.size(), Plural(running, "pod"), rest.Describe(believed), rest.Describe(really_used))};
  violation.details.push_back("missing: " + roster.Names(missing));
  violation.nodes.push_back(rest.cluster.pods[missing.front()].node);
  violation.pods = std::move(missing);
  return violation;
}

void CheckShimCache(const Rest& rest, PodId pod, Violations& found) {
  const Roster& roster = rest.roster();
  const ClusterPod& truth = rest.cluster.pods[pod];
  const ShimPod& shim = rest.books.shim_pods[pod];
  if (shim.assigned_node && rest.books.shim_knows_node[shim.assigned_node] == 0) {
    found.push_back({Rule::kUnknownNode,
                     fmt::format("the shim has {} assigned to {}, a node that it does not know", roster.Name(pod),
                                 roster.Name(shim.assigned_node)),
                     {pod},
                     {shim.assigned_node}});
  }
  if (!truth.IsLive() && shim.assigned_node) {
    found.push_back({Rule::kShimCacheStale,
                     fmt::format("{} is {}, but the shim still counts it on {}", roster.Name(pod),
                                 kPodStates[truth.state], roster.Name(shim.assigned_node)),
                     {pod},
                     {shim.assigned_node}});
  } else if (truth.HoldsRoom() && rest.cluster.nodes[truth.node].exists && !shim.assigned_node) {
    found.push_back(
        {Rule::kShimCacheStale,
         fmt::format("{} is on {}, but the shim does not count it there", roster.Name(pod), roster.Name(truth.node)),
         {pod},
         {truth.node}});
  }
}

void CheckCoreEntry(const Rest& rest, PodId pod, const Listing& listing, Violations& found) {
  const Roster& roster = rest.roster();
  const ClusterPod& truth = rest.cluster.pods[pod];
  const CorePod& core = rest.books.core_pods[pod];
  const NodeId believed = core.allocated_on ? core.allocated_on : listing.node;
  if (listing.times > 1 || (core.pending && believed)) {
    found.push_back({Rule::kDoubleCount,
                     fmt::format("the core counts {} on {}{}", roster.Name(pod), Plural(listing.times, "node"),
                                 core.pending ? ", and as pending too" : ""),
                     {pod}});
  } else if (core.allocated_on && core.allocated_on != listing.node) {
    found.push_back({Rule::kTotalMismatch,
                     fmt::format("the application of {} has it on {}, and that node does not list it", roster.Name(pod),
                                 roster.Name(core.allocated_on)),
                     {pod}});
  }
  if ((believed && (!truth.IsLive() || truth.node != believed)) || (core.pending && !truth.Waits())) {
    found.push_back({Rule::kPhantomAllocation,
                     fmt::format("the core has {} {}, but really it is {} {}", roster.Name(pod),
                                 believed ? "on " + roster.Name(believed) : "pending", kPodStates[truth.state],
                                 truth.node ? "on " + roster.Name(truth.node) : "with no node"),
                     {pod}});
    if (believed) found.back().nodes.push_back(believed);
  }
}

void CheckNodeViews(const Rest& rest, Violations& found) {
  const auto describe = [](bool exists, bool schedulable) {
    if (!exists) return "absent";
    return schedulable ? "schedulable" : "unschedulable";
  };
  for (const NodeId node : rest.cluster.nodes.ids()) {
    const ClusterNode& truth = rest.cluster.nodes[node];
    const CoreNode& core = rest.books.core_nodes[node];
    const bool in_shim = rest.books.shim_knows_node[node] != 0;
    if (truth.exists == in_shim && truth.exists == core.known && (!core.known || core.schedulable != truth.cordoned)) {
      continue;
    }
    found.push_back({.rule = Rule::kNodeViewStale,
                     .message = fmt::format("{} is {} in the cluster, {} in the shim and {} in the core",
                                            rest.roster().Name(node), describe(truth.exists, !truth.cordoned),
                                            in_shim ? "known" : "absent", describe(core.known, core.schedulable)),
                     .nodes = {node}});
  }
}

}  // namespace

void CheckBooksAgree(const Rest& rest, Violations& found) {
  const IdVector<PodId, Listing> listings = ListingsOf(rest);
  std::vector<PodId> missing;
  for (const PodId pod : listings.ids()) {
    CheckShimCache(rest, pod, found);
    CheckCoreEntry(rest, pod, listings[pod], found);
    const ClusterPod& truth = rest.cluster.pods[pod];
    if (truth.HoldsRoom() && rest.cluster.nodes[truth.node].exists && listings[pod].node != truth.node) {
      missing.push_back(pod);
    }
  }
  if (!missing.empty()) found.push_back(DescribeMissing(rest, std::move(missing)));
  CheckNodeViews(rest, found);
}

}  // namespace ykchaos
