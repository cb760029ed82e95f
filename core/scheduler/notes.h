// What one cycle leaves for the next, so that a backlog which cannot move costs next to nothing. No note changes an
// outcome: tests compare digests with all of them off.
// Go: none. These only make the model faster.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/scheduler/interface.h"

namespace ykchaos {

struct Application;
struct Queue;

// Why an ask was not placed. A node that already has room is of use only to an ask that lacks headroom.
enum class Shortage : std::uint8_t { kHeadroom, kNodeRoom };

// How often the core's books and the shim's cache had changed when a note was made.
struct Stamp {
  bool operator==(const Stamp&) const = default;

  std::uint64_t books = 0;
  std::uint64_t cache = 0;
};

// What the open nodes offer to the asks of one shape.
struct ShapeNotes {
  struct Offer {
    // An open node that was large enough.
    NodeId witness;
    // If there was none: how many nodes had been touched by then.
    std::optional<std::size_t> none_since;
  };

  Offer room;
  Offer capacity;
  Stamp refused_everywhere;
  Stamp cannot_reserve;
};

// An attempt to preempt that would fail in the same way whatever its draws.
struct SureFailure {
  Shape shape = kUniqueShape;
  std::int32_t priority = 0;
  NodeId reserved_node;
  Shortage shortage{};
  AttemptFailure failure{};
  Time until = kNever;
};

// A leaf's applications that have been tried in vain are *settled*. While the standstill holds, a cycle has nothing to
// do for them but their attempts to preempt.
struct Standstill {
  // Asks of one size that wait for one reason.
  struct Kind {
    const Resources* size = nullptr;
    Shape shape = kUniqueShape;
    bool triggered = false;
    Shortage shortage{};
    bool may_reserve = false;
  };
  struct Turn {
    // kLongAgo for an application that is not settled.
    Time due;
    Application* app;
  };

  // An application is settled if it has this number.
  std::uint64_t number = 1;
  std::vector<Kind> kinds;
  bool is_at_application_limit = false;
  // When the kinds were last found to be stuck.
  Stamp checked;
  // A limit or a predicate holds some ask back, and any change may lift that.
  bool rests_on_books = false;
  bool rests_on_cache = false;

  // The waiting applications, in the order in which a cycle visits them.
  std::vector<Turn> turns;
  bool turns_are_stale = true;
  bool is_all_settled = false;
  Time next_turn = kLongAgo;
};

struct QueueNotes {
  void LowerLeastUnsignalled(const Resources& size) {
    if (!least_unsignalled) least_unsignalled = size;
    for (const ResourceType type : least_unsignalled->types())
      least_unsignalled->Set(type, std::min((*least_unsignalled)[type], size[type]));
  }

  Standstill standstill;

  // When its reservations last came to nothing, and whether the shim had a say in that.
  Stamp idle_reservations;
  bool reservations_rest_on_cache = false;
  Time next_stale_reservation = kNever;
  std::uint64_t no_member_waits = 0;

  Stamp failures_found;
  std::vector<SureFailure> sure_failures;

  std::uint64_t children_sorted = 0;
  std::vector<Queue*> children_in_order;

  // No ask that has yet to be reported as unschedulable is smaller than this. None if there is no such ask.
  std::optional<Resources> least_unsignalled;
  bool unsignalled_is_stale = true;
};

}  // namespace ykchaos
