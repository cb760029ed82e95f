// The records that the core keeps. bookkeeping.h holds the changes that keep them in step with each other.
// Go: core/pkg/scheduler/objects/{allocation.go,application.go,node.go,queue.go}
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "core/model/queue_properties.h"
#include "core/scheduler/interface.h"
#include "core/scheduler/notes.h"

namespace ykchaos {

// The sort key of an application's asks: high priority first, then old first. Asks with equal keys form a tier.
// `operator<=>` compares the fields in the order in which they are declared.
struct AskTier {
  auto operator<=>(const AskTier&) const = default;
  std::int64_t negated_priority;
  Time created;
};

struct PendingKey {
  auto operator<=>(const PendingKey&) const = default;
  AskTier tier;
  std::int32_t place_in_tier;
  AskId id;
};

// The sort key of victims: plain pods first, then originators, opted-out pods, and opted-out originators. Within each
// of these the newest go first. Allocations with equal keys form a tier.
struct VictimTier {
  auto operator<=>(const VictimTier&) const = default;
  int protection;
  Time negated_created;
};

enum class AskState : std::uint8_t {
  kAbsent,
  kPending,
  // Paired with a placeholder, and waiting for the shim to confirm that it is gone.
  kSwapping,
  kBooked,
  // Its node was removed. The application still holds it, flagged as allocated, but no total counts it.
  kStranded,
};

struct Ask : AskRequest {
  bool foreign() const { return !app; }
  bool HoldsReservationFirmly() const { return required_node || triggered; }
  AskTier tier() const { return {-std::int64_t{priority}, created}; }
  VictimTier victim_tier() const { return {(originator ? 1 : 0) + (preemptible ? 0 : 2), -created}; }

  AskState state = AskState::kAbsent;
  // Counted in its application's `tiers`.
  bool ordered = false;
  bool attempted = false;
  bool signalled = false;
  // Its pod has been sent an event that says why it waits.
  bool explained = false;
  // While its application is settled: why it waits, unless a cycle passes over it.
  std::optional<Shortage> stuck_for;
  std::int32_t place_in_tier = 0;
  std::uint32_t slot_in_victim_tier = 0;

  NodeId reserved_node;
  Time reserved_at{};

  // These fields matter when the ask preempts. `triggered` means that an attempt has succeeded.
  bool triggered = false;
  AttemptFailure last_failure = AttemptFailure::kNone;
  std::uint32_t attempts = 0;
  std::uint32_t victims_left = 0;
  Time last_attempt = kLongAgo;

  // These fields matter when the ask is preempted. `marked_for` is the asker, if there is one.
  bool marked = false;
  AskId marked_for;

  // These fields matter when a member replaces a placeholder. `partner` is the other one of the two, and `released`
  // means that the shim was told to delete this pod.
  bool released = false;
  AskId partner;
  // A placeholder whose member was to go to another node, which has been removed since.
  bool lost_its_member = false;
};

struct Node {
  // Removed nodes keep their slot.
  bool present = false;
  bool schedulable = false;
  // It is among Core::open_nodes.
  bool is_open = false;
  double score = 0;
  Resources capacity;
  Resources allocated;
  Resources occupied;
  Resources available;
  // By how much `allocated` is above the capacity. Only a fix keeps this.
  Resources excess;
  std::vector<AskId> allocations;
  std::vector<AskId> foreign;
  // Allocations that this node counts for ever, because their application ended while it held them.
  std::vector<AskId> leaked;
  // One ask, or several that all require this node.
  std::vector<AskId> reservations;
};

struct Application : AppRequest {
  bool HasAllocations() const { return real_count > 0 || !placeholders.empty(); }
  std::int32_t TopPriority() const { return static_cast<std::int32_t>(-pending.begin()->tier.negated_priority); }

  Queue* leaf = nullptr;
  AppState state = AppState::kNew;
  Time submitted{};
  // Accepted, and already counted against `maxapplications`.
  bool starting = false;
  Time backoff_until = kLongAgo;
  Time completes_at = kNever;
  // The standstill in which it is settled, and the earliest time at which one of its asks may then try to preempt.
  std::uint64_t settled_in = 0;
  Time next_attempt = kNever;
  // The asks that have come since it was settled, and that are not settled themselves. In the order of `pending`.
  std::vector<PendingKey> newcomers;

  // Every ask that it was ever sent.
  std::vector<AskId> asks;
  std::set<PendingKey> pending;
  // How many of its asks, placed ones included, are in each tier.
  std::map<AskTier, std::uint32_t> tiers;
  std::int32_t asks_seen = 0;
  std::vector<AskId> reserving;
  // The total of its pending asks that have triggered preemption. Only fixes read it.
  Resources claimed;

  // Placeholders are left out of these two.
  Resources allocated;
  std::size_t real_count = 0;

  std::vector<AskId> placeholders;
  Resources placeholder_total;
  // By task group: placeholders asked for, and not yet replaced or timed out. Empty until the first one.
  std::vector<int> open_placeholders;
  Duration placeholder_timeout{};
  Time placeholders_expire_at = kNever;
};

struct Queue {
  bool IsRoot() const { return parent == nullptr; }
  bool IsDynamic() const { return spec == nullptr; }
  bool Holds(const Queue& other) const {
    const Queue* queue = &other;
    while (queue != nullptr && queue != this) queue = queue->parent;
    return queue == this;
  }

  std::string path;
  std::uint64_t key = 0;
  std::size_t index = 0;
  Queue* parent = nullptr;
  std::vector<Queue*> children;
  bool leaf = true;
  bool draining = false;
  bool has_had_application = false;

  const QueueSpec* spec = nullptr;
  const QueueQuota* child_template = nullptr;
  Properties properties;
  QueueSettings settings;
  // Its settings when it last told its parent its priority. A reload does not make it tell again.
  bool told_fence = false;
  std::int32_t told_offset = 0;
  Resources guaranteed;
  Resources max;
  std::uint64_t max_applications = 0;
  Time quota_due_at = kNever;
  // The part of root's max that stands for the excess of overfull nodes. Only a fix keeps this.
  Resources excess;

  // Totals over the subtree.
  Resources allocated;
  Resources pending;
  Resources preempting;
  // The total of the pending asks that have triggered preemption. YuniKorn has no such total: only fixes read it.
  Resources claimed;
  std::size_t pending_count = 0;
  std::size_t reservation_count = 0;
  std::size_t placeholder_count = 0;
  // Running applications, and Accepted ones that have begun to be placed.
  std::uint64_t active_applications = 0;
  // How many cycles have had their result in this subtree. Ties are broken by a random draw that depends on this count,
  // so an idle cycle changes no later draw and the simulator may skip it.
  std::uint64_t results = 0;

  std::vector<Application*> applications;
  // The applications that have pending asks. They are in scheduling order unless `order_is_stale` is set.
  std::vector<Application*> waiting;
  bool order_is_stale = false;
  std::vector<AskId> reserving;
  // The queue's own allocations that are not marked yet, in the order in which preemption considers them.
  std::map<VictimTier, std::vector<AskId>> victim_tiers;

  mutable QueueNotes notes;
};

inline bool IsSettled(const Application& app) { return app.settled_in == app.leaf->notes.standstill.number; }

// To be called when something changes that a cycle may act on, other than the room on nodes and in queues.
inline void Unsettle(Application& app) {
  app.settled_in = 0;
  app.leaf->notes.standstill.turns_are_stale = true;
}

}  // namespace ykchaos
