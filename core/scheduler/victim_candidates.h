// The allocations that one attempt at queue preemption may consider, and their order.
// Go: core/pkg/scheduler/objects/{preemption.go,queue.go}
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
  // Starts with every allocation that the queues' policies and the priorities allow the ask to preempt.
  VictimCandidates(const Core& core, const Ask& ask);

  // YuniKorn narrows the search in two ways. It looks only under the lowest queue whose max the ask would pass, and it
  // skips the leaves that are within their guarantee. DropLeavesUnder serves only fixes.
  void KeepBelowFullQueue();
  void DropLeavesWithinGuarantee(const GuaranteeLedger& ledger);
  void DropLeavesUnder(const Queue& queue);
  void KeepLeavesUnder(const Queue& queue);

  // Fills `candidates` with those on one node, in the order in which they would be taken. Foreign allocations are among
  // them only with YUNIKORN-3533.
  void OnNode(NodeId node, std::vector<AskId>& candidates) const;

  // Whether the draws that order these candidates can make a difference.
  bool HaveUnlikeTies(const std::vector<AskId>& candidates) const;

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
