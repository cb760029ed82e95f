#include "harness/operator/audit/reconstruction.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace ykchaos {
namespace {

Roster RosterOfNodes(const ClusterDump& dump, const ClusterFacts& facts) {
  std::map<std::string, NodeSpec, std::less<>> specs;
  if (dump.cache) {
    for (const auto& [name, cached] : dump.cache->nodes) specs[name] = SpecOfNode(name, dump, facts);
  }
  for (const DumpNode& node : dump.nodes) specs[node.name].capacity = node.Totals(dump.pool.types).capacity;
  // Pods may name a node that has gone.
  const auto add = [&](std::string_view name) {
    if (!name.empty() && !specs.contains(name)) specs.try_emplace(std::string(name));
  };
  for (const PodFacts& pod : facts.pods) {
    add(pod.node);
    if (pod.cached != nullptr) add(pod.cached->node);
    if (pod.entry != nullptr) add(pod.entry->node);
  }
  std::vector<NodeEntry> entries;
  entries.reserve(specs.size());
  for (auto& [name, spec] : specs) entries.push_back({name, std::make_shared<const NodeSpec>(std::move(spec))});
  return {dump.pool.types, std::move(entries)};
}

class Reconstructor {
 public:
  Reconstructor(const ClusterDump& dump, const ClusterFacts& facts)
      : dump_(dump),
        facts_(facts),
        history_{RosterOfNodes(dump, facts)},
        roster_(history_.roster),
        cluster_(roster_.nodes().size()),
        books_(facts.pods.size(), roster_.nodes().size()) {}

  Reconstruction Build() {
    history_.configs = {std::make_shared<const QueueConfig>(QueueConfig{{EffectivePartition(dump_)}})};
    Add({.kind = EventKind::kConfigWritten}, 0s);
    Add({.kind = EventKind::kSchedulerStarted}, dump_.scheduler_started);
    for (const PodFacts& pod : facts_.pods) Mint(pod);
    AddNodes();
    AddApplications();
    for (const PodId pod : roster_.pods().ids()) Place(pod);
    AddPreemptions();
    for (const PodId pod : roster_.pods().ids()) End(pod);
    if (dump_.root) dump_.root->ListTotals(books_.queues);
    return {std::move(history_), {dump_.taken, true, std::move(cluster_), std::move(books_)}};
  }

 private:
  void Add(Event event, Time at) {
    event.at = at;
    cluster_.Apply(history_.events.emplace_back(event));
  }

  PodId IdOf(std::string_view uid) const {
    const auto found = facts_.by_uid.find(uid);
    return found == facts_.by_uid.end() ? PodId() : PodId(found->second);
  }

  // Pods that are alike share a group, so that the oracles judge them once.
  void Mint(const PodFacts& pod) {
    const auto key =
        std::tuple(pod.app, pod.object != nullptr ? pod.object->traits : nullptr, pod.request, pod.IsOurs(),
                   pod.IsPlaceholder(), pod.TaskGroupName(), pod.entry != nullptr ? pod.entry->required_node : "",
                   pod.entry != nullptr ? pod.entry->priority : 0, pod.node.empty(), pod.IsListed());
    PodGroup*& group = groups_[key];
    if (group == nullptr) {
      PodSpec spec = SpecOf(pod, dump_);
      spec.name = std::to_string(groups_.size());
      group = &roster_.GroupFor(spec);
    }
    const PodId id = roster_.MintPod(*group);
    roster_.GiveName(
        id, pod.Namespace().empty() ? std::string(pod.Name()) : fmt::format("{}/{}", pod.Namespace(), pod.Name()));
    Add({.kind = EventKind::kPodCreated, .pod = id}, pod.created);
    if (group->spec.foreign) Add({.kind = EventKind::kPodDelivered, .pod = id}, pod.created);
  }

  void AddNodes() {
    for (const DumpNode& node : dump_.nodes) {
      CoreNode& core = books_.core_nodes[roster_.FindNode(node.name)] = node.Totals(roster_.types());
      for (const std::string_view uid : node.allocations) core.allocations.push_back(IdOf(uid));
      for (const DumpAllocation& foreign : node.foreign) core.foreign.push_back(IdOf(foreign.uid));
      for (const std::string_view uid : node.reservations) {
        if (IdOf(uid)) core.reservations.push_back(IdOf(uid));
      }
    }
    for (const NodeId node : roster_.nodes().ids()) {
      const CoreNode& core = books_.core_nodes[node];
      // There is no list of nodes, so the shim's stands for the cluster's.
      if (dump_.cache ? !dump_.cache->nodes.contains(roster_.Name(node)) : !core.known) continue;
      books_.shim_knows_node[node] = 1;
      Add({.kind = EventKind::kNodeAdded, .node = node}, 0s);
      if (core.known && !core.schedulable) Add({.kind = EventKind::kNodeCordoned, .node = node}, 0s);
    }
  }

  void AddApplications() {
    for (const DumpApp& app : dump_.apps) {
      const AppId id = roster_.FindApp(app.id);
      if (!id || !app.IsLive() || !app.queue.starts_with("root")) continue;
      Add({.kind = EventKind::kAppPlaced, .app = id, .other = roster_.InternQueue(app.queue).value},
          dump_.scheduler_started);
      books_.apps.push_back({id, app.queue, app.state, *app.used});
    }
    std::ranges::sort(books_.apps, {}, &CoreApp::id);
  }

  void Place(PodId id) {
    const PodFacts& pod = facts_.pods[id.value];
    const NodeId node = roster_.FindNode(pod.node);
    if (node) Add({.kind = EventKind::kPodBound, .pod = id, .node = node}, pod.bound);
    if (node && pod.state == PodState::kRunning)
      Add({.kind = EventKind::kPodStarted, .pod = id, .node = node}, pod.bound);
    if (pod.object != nullptr && pod.object->is_terminating)
      Add({.kind = EventKind::kPodTerminating, .pod = id}, dump_.taken);
    const NodeId allocated_on = pod.is_allocated ? roster_.FindNode(pod.entry->node) : NodeId();
    // A placeholder's timeout runs from the core's choice.
    if (allocated_on)
      Add({.kind = EventKind::kBooked, .detail = Detail(!pod.IsPlaceholder()), .pod = id, .node = allocated_on},
          std::min(pod.bound, dump_.taken));
    books_.core_pods[id] = {pod.is_ask, pod.is_ask && pod.entry->has_triggered, allocated_on,
                            allocated_on && pod.entry->is_marked};
    // Older releases do not list foreign pods. The core is then assumed to have them right.
    if (!dump_.lists_foreign_pods && !pod.IsOurs() && node && pod.IsLive())
      books_.core_nodes[node].foreign.push_back(id);
    if (!dump_.cache && pod.IsLive())
      books_.shim_pods[id] = {true, false, node, node && books_.shim_knows_node[node] != 0 ? node : NodeId()};
    if (!dump_.cache || pod.cached == nullptr) return;
    ShimPod& shim = books_.shim_pods[id] = {.cached = true, .named_node = roster_.FindNode(pod.cached->node)};
    if (const auto assignment = dump_.cache->assignments.find(pod.uid); assignment != dump_.cache->assignments.end()) {
      shim.assumed = assignment->second.is_assumed;
      shim.assigned_node = roster_.FindNode(assignment->second.node);
    }
  }

  // A dump does not say for whom a pod was marked. Mostly it is the ask that has reserved its node.
  void AddPreemptions() {
    for (const NodeId node : roster_.nodes().ids()) {
      PodId asker;
      for (const PodId pod : books_.core_nodes[node].reservations) {
        if (!books_.core_pods[pod].triggered) continue;
        asker = pod;
        Add({.kind = EventKind::kTriggered, .pod = pod, .node = node}, dump_.taken);
      }
      for (const PodId pod : books_.core_nodes[node].allocations) {
        if (books_.core_pods[pod].marked)
          Add({.kind = EventKind::kMarked, .pod = pod, .node = node, .other = asker.value}, dump_.taken);
      }
    }
  }

  void End(PodId id) {
    const PodState state = facts_.pods[id.value].state;
    if (state == PodState::kSucceeded) Add({.kind = EventKind::kPodSucceeded, .pod = id}, dump_.taken);
    if (state == PodState::kFailed) Add({.kind = EventKind::kPodFailed, .pod = id}, dump_.taken);
    if (state == PodState::kDeleted) Add({.kind = EventKind::kPodDeleted, .pod = id}, dump_.taken);
  }

  const ClusterDump& dump_;
  const ClusterFacts& facts_;
  History history_;
  Roster& roster_;
  ClusterState cluster_;
  SchedulerBooks books_;
  std::map<std::tuple<const DumpApp*, const PodTraits*, const Resources*, bool, bool, std::string_view,
                      std::string_view, std::int32_t, bool, bool>,
           PodGroup*>
      groups_;
};

}  // namespace

Reconstruction Reconstruct(const ClusterDump& dump, const ClusterFacts& facts) {
  return Reconstructor(dump, facts).Build();
}

}  // namespace ykchaos
