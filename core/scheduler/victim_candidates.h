// The allocations that one attempt at queue preemption may consider, and their order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "core/scheduler/core.h"
#include "core/scheduler/guarantee_ledger.h"

namespace ykchaos {

class VictimCandidates {
 public:
  // Everything that policies and priorities allow.
  VictimCandidates(const Core& core, const Ask& ask);

  // YuniKorn's two short cuts: nothing outside a queue that is at its max, and no leaf within its guarantee.
  void KeepBelowFullQueue();
  void DropLeavesWithinGuarantee(const GuaranteeLedger& ledger);
  void DropLeavesUnder(const Queue& queue);

  // In candidate order. Foreign allocations are among them only with the proposal that allows it.
  void OnNode(NodeId node, std::vector<AskId>& candidates) const;

  // Visits those of all nodes in candidate order, until `visit` returns true.
  template <typename Visit>
  bool ForEach(const Visit& visit) const {
    std::vector<AskId> tied;
    for (auto tier = NextTier(std::nullopt); tier; tier = NextTier(tier)) {
      InTier(*tier, tied);
      if (std::ranges::any_of(tied, [&](AskId id) { return visit(core_.asks[id]); })) return true;
    }
    return false;
  }

 private:
  void Descend(const Queue& queue, std::int64_t ceiling, bool priority_fenced);
  void AddOwnPods(const Queue& queue, std::int64_t ceiling, bool priority_fenced);
  bool IsCandidate(const Ask& allocation) const;
  void Sort(std::vector<AskId>& candidates) const;
  void AddForeign(NodeId node, std::vector<AskId>& candidates) const;
  std::optional<VictimTier> NextTier(const std::optional<VictimTier>& previous) const;
  void InTier(const VictimTier& tier, std::vector<AskId>& candidates) const;

  template <typename Predicate>
  void DropLeaves(const Predicate& drop) {
    std::erase_if(leaves_, [&](const Queue* leaf) {
      if (!drop(*leaf)) return false;
      ceilings_[leaf->index] = kNoVictims;
      return true;
    });
  }

  static constexpr std::int64_t kNoVictims = std::numeric_limits<std::int64_t>::min();

  const Core& core_;
  const Ask& ask_;
  // YuniKorn breaks ties by map order, which is new in each attempt.
  std::uint64_t tie_salt_;
  std::vector<const Queue*> leaves_;
  // By queue index: the highest priority that a victim in that leaf may have.
  std::vector<std::int64_t> ceilings_;
};

}  // namespace ykchaos
