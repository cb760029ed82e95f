// A private copy of queue usage, on which one preemption attempt tries victims out.
// Go: core/pkg/scheduler/objects/{preemption.go,queue.go}
#pragma once

#include <cstdint>
#include <vector>

#include "core/scheduler/core.h"

namespace ykchaos {

class GuaranteeLedger {
 public:
  GuaranteeLedger(const Core& core, const Ask& ask);

  // Forgets every trial, and goes back to the usage in the core's books.
  void Reset();

  // Take lowers the usage of the victim's queues, and PutBack undoes that. A foreign victim has no queue to change.
  void Take(const Ask& victim);
  void PutBack(const Ask& victim);
  // Adds to the usage of the ask's queues.
  void Charge(const Resources& amount);

  // What is left of the guarantee that applies to `queue`. Empty means that none does.
  Resources Remaining(const Queue& queue) const;
  Resources AskerRemaining() const { return Remaining(ask_leaf_); }
  bool AskerIsWithinGuarantee() const;

  // Whether the victim's queue is over its guarantee, so that it may lose the victim. Call this before Take.
  bool MayTake(const Ask& victim) const;
  // Whether what is left of the asker's guarantee could hold the victim's size. Call this after Take.
  bool AskerHasRoomFor(const Ask& victim) const;

  // Whether taking the victim leaves each queue that the ask is not in at or above its guarantee on some type.
  bool LeavesGuaranteesWhole(const Ask& victim) const;
  // The guarantee of `queue` alone, less its usage.
  Resources OwnRemaining(const Queue& queue) const;

 private:
  struct Line {
    const Queue* queue;
    Resources remaining;
  };

  bool IsIgnored(const Queue& queue) const;
  Resources Opening(const Queue& queue) const;
  void Move(const Queue& leaf, const Resources& amount, bool into_queue);

  const Core& core_;
  const Ask& ask_;
  const Queue& ask_leaf_;
  // One line for each queue with a guarantee that a trial has changed. By the queue's index, `line_of_` has the line's
  // position plus one.
  std::vector<Line> lines_;
  std::vector<std::uint32_t> line_of_;
};

// The lowest queue on the leaf's path that has a guarantee, or null.
const Queue* NearestGuaranteed(const Queue& leaf);

}  // namespace ykchaos
