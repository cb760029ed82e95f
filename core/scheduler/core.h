// The whole state of one core, which the functions of this folder work on.
// Go: core/pkg/scheduler/partition.go
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "core/base/draws.h"
#include "core/model/resource_types.h"
#include "core/scheduler/accounts.h"
#include "core/scheduler/books.h"
#include "core/scheduler/interface.h"
#include "core/scheduler/node_blocks.h"
#include "core/scheduler/switches/fixes.h"
#include "core/scheduler/switches/probes.h"

namespace ykchaos {

// What a core is given by whoever runs it.
struct CoreEnvironment {
  const Time& now;
  const ResourceTypes& types;
  FixSet fixes;
  Draws draws;
  ResourceManager& shim;
  const Predicates& predicates;
  Journal& journal;
  // Whether cycles rely on their notes. Off is only slower.
  bool takes_shortcuts = true;
};

struct Timer {
  enum class Kind : std::uint8_t {
    kComplete,
    kPlaceholderTimeout,
    kQuotaScan,
    kUnschedulableScan,
    kQueueCleanup,
    kRetrigger
  };
  auto operator<=>(const Timer&) const = default;

  Time at;
  Kind kind;
  AppId app;
  AskId ask;
};

struct Core : CoreEnvironment {
  explicit Core(const CoreEnvironment& environment) : CoreEnvironment(environment), started(environment.now) {}

  Queue& root() const { return *queues.front(); }
  Application* FindApp(AppId id) const { return apps.Contains(id) ? apps[id].get() : nullptr; }
  Application& AppOf(const Ask& ask) const { return *apps[ask.app]; }
  Queue& LeafOf(const Ask& ask) const { return *AppOf(ask).leaf; }
  // Counts a probe, which is a marked rare branch. It has no effect on scheduling.
  void Note(Probe probe, bool reached = true) const {
    if (reached) journal.Reached(probe);
  }

  // To be called when a node's room, its reservations or their holders change.
  void TouchNode(NodeId node) {
    node_blocks.Touch(node);
    touched_nodes.push_back(node);
  }

  Stamp stamp() const { return {changes, predicates.changes()}; }
  // The same without the pods that have merely come to wait, which change no other ask's victims.
  Stamp stamp_of_victims() const { return {changes - arrivals, predicates.changes() - predicates.arrivals()}; }
  // An ask that has triggered preemption is treated differently from its like.
  Shape ShapeOf(const Ask& ask) const {
    return takes_shortcuts && !ask.triggered ? predicates.ShapeOf(ask.id) : kUniqueShape;
  }

  // YuniKorn runs some scans every `period`. The model runs one only when it may find something: this sets a timer for
  // the first time after `earliest` at which YuniKorn would run it.
  void RequestScan(Timer::Kind kind, Duration period, Time earliest) {
    const Beat beat = {started + draws.At("core.scan.phase", static_cast<int>(kind)).Between(0s, period), period};
    timers.insert({beat.After(earliest), kind, {}});
  }

  Time started;
  const PartitionConfig* config = nullptr;
  std::vector<std::pair<ResourceType, double>> node_weights;
  bool bin_packing = false;

  // Root first. A removed queue stays here, unlinked from its parent.
  std::vector<std::unique_ptr<Queue>> queues;
  IdVector<AppId, std::unique_ptr<Application>> apps;
  IdVector<AskId, Ask> asks;
  IdVector<NodeId, Node> nodes;
  // The schedulable, unreserved nodes, by score and name.
  std::set<std::pair<double, NodeId>> open_nodes;
  NodeBlocks node_blocks;
  // In the order of their changes.
  std::vector<NodeId> touched_nodes;
  Accounts accounts{fixes};
  std::set<Timer> timers;
  // The applications that became Completed or Failed during the present call. They are removed when it ends.
  std::vector<AppId> finished;
  // Grows with each change to the books, other than the stamp of a failed attempt to preempt.
  std::uint64_t changes = 1;
  std::uint64_t arrivals = 0;
  // By shape.
  std::vector<ShapeNotes> shape_notes;
};

}  // namespace ykchaos
