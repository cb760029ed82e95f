// A private copy of queue usage, on which one preemption attempt tries victims out.
#pragma once

#include <vector>

#include "core/scheduler/core.h"

namespace ykchaos {

class GuaranteeLedger {
 public:
  GuaranteeLedger(const Core& core, const Ask& ask);

  // Back to the core's own figures.
  void Reset();

  // Foreign victims have no queue, so these leave the ledger alone.
  void Take(const Ask& victim);
  void PutBack(const Ask& victim);
  // Adds to the usage of the ask's queues.
  void Charge(const Resources& amount);

  // What is left of the guarantee that applies to `queue`. Empty means that none does.
  Resources Remaining(const Queue& queue) const;
  Resources AskerRemaining() const { return Remaining(ask_leaf_); }
  bool AskerIsWithinGuarantee() const;

  // The victim test, made before the victim is taken.
  bool MayTake(const Ask& victim) const;
  // The room test, made after it is taken.
  bool AskerHasRoomFor(const Ask& victim) const;

  // Whether taking the victim leaves each queue that the ask is not in at or above its guarantee on some type.
  bool LeavesGuaranteesWhole(const Ask& victim) const;
  // The guarantee of `queue` alone, less its usage.
  const Resources& OwnRemaining(const Queue& queue) const { return lines_[line_of_[queue.index]].remaining; }

 private:
  struct Line {
    const Queue* queue;
    // YuniKorn ignores the guarantees above an ask's leaf that has its own.
    bool ignored;
    bool touched;
    Resources remaining;
  };

  bool IsAboveAsk(const Queue& queue) const;
  Resources Opening(const Queue& queue) const;
  void Move(const Queue& leaf, const Resources& amount, bool into_queue);

  const Core& core_;
  const Ask& ask_;
  const Queue& ask_leaf_;
  // One line for each queue with a guarantee, found by the queue's index.
  std::vector<Line> lines_;
  std::vector<std::size_t> line_of_;
};

// The lowest queue on the leaf's path that has a guarantee, or null.
const Queue* NearestGuaranteed(const Queue& leaf);

}  // namespace ykchaos
