// Go: core/pkg/common/resources/resources.go, core/pkg/scheduler/objects/preemption.go
#include "core/scheduler/queue_preemption.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/guarantee_ledger.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "core/scheduler/victim_candidates.h"
#include "core/scheduler/victim_sets.h"

namespace ykchaos {
namespace {

// Whether the ask is larger than its victims' total, as YuniKorn compares them. It is false as soon as the total is
// larger on any one type. From the second victim on `pods` is such a type, which is why 1.9.0 stops at two victims.
// Go: Resource.StrictlyGreaterThanOnlyExisting (resources.go)
bool Exceeds(const Resources& ask, const Resources& total) {
  if (total.empty()) return ask.PositiveTypes() == ask.types();
  bool larger_somewhere = false;
  for (const ResourceType type : ask.types() & total.types()) {
    if (total[type] > ask[type]) return false;
    larger_somewhere = larger_somewhere || total[type] < ask[type];
  }
  return larger_somewhere;
}

// Which of the victims that an attempt has come up with are marked in the end.
class FinalVictims {
 public:
  FinalVictims(const Core& core, const Ask& ask, NodeId node)
      : core_(core), ask_(ask), node_(node), node_has_room_(ask.size->FitsStrict(core.nodes[node].available)) {}

  // Go: Preemptor.TryPreemption (preemption.go)
  void Consider(const Ask& victim) {
    ++considered_;
    if (!node_has_room_ && victim.node != node_) return;
    if (WantMore()) kept_.push_back(victim.id);
    total_ += *victim.size;
  }

  // Whether the outcome is fixed: a further victim would neither be kept nor change FallShort.
  bool AreSettled() const { return total_.Has(kPods) && !WantMore(); }
  bool FallShort() const { return Exceeds(*ask_.size, total_) && !(core_.fixes.Has(Fix::kCountIdleRoom) && Suffice()); }
  std::size_t considered() const { return considered_; }
  const std::vector<AskId>& kept() const { return kept_; }

 private:
  bool Suffice() const { return VictimsSuffice(core_, ask_, node_, kept_); }
  bool WantMore() const {
    return Exceeds(*ask_.size, total_) || (core_.fixes.Has(Fix::kKeepEnoughVictims) && !Suffice());
  }

  const Core& core_;
  const Ask& ask_;
  NodeId node_;
  bool node_has_room_;
  std::size_t considered_ = 0;
  std::vector<AskId> kept_;
  Resources total_;
};

class Attempt {
 public:
  Attempt(const Core& core, const Ask& ask) : core_(core), ask_(ask), ledger_(core, ask), candidates_(core, ask) {
    candidates_.KeepBelowFullQueue();
    candidates_.DropLeavesWithinGuarantee(ledger_);
    // YuniKorn also takes victims from the leaves that share the asker's guarantee, which gains that guarantee nothing.
    if (core.fixes.Has(Fix::kNoVictimsUnderSharedGuarantee)) {
      candidates_.DropLeavesUnder(*NearestGuaranteed(core.LeafOf(ask)));
    }
  }

  std::variant<Eviction, AttemptFailure> Plan(Shortage shortage) {
    if (!PassesGuaranteeGate()) return AttemptFailure::kGuarantee;
    std::optional<Eviction> eviction = ChooseNode(core_, ask_, shortage, candidates_, ledger_, sure_until_);
    if (!eviction) return AttemptFailure::kNoNode;
    if (!eviction->victims.empty()) sure_until_ = kLongAgo;
    FinalVictims final_victims(core_, ask_, eviction->node);
    for (const AskId id : eviction->victims) final_victims.Consider(core_.asks[id]);
    if (!ConsiderExtraVictims(eviction->victims, final_victims)) return AttemptFailure::kGuarantee;
    if (final_victims.considered() == 0) return AttemptFailure::kNoVictims;
    if (final_victims.FallShort()) return AttemptFailure::kShortfall;
    eviction->victims = final_victims.kept();

    const bool had_victims = !eviction->victims.empty();
    SpareNeedlessVictims(core_, ask_, *eviction);
    if (had_victims && eviction->victims.empty()) return AttemptFailure::kNoVictims;
    if (!PassesFinalCheck(core_, ask_, *eviction)) return AttemptFailure::kShortfall;
    return std::move(*eviction);
  }

  // Until then a like attempt on the same books fails as this one did.
  Time sure_until() const { return sure_until_; }

 private:
  // Go: Preemptor.checkPreemptionQueueGuarantees (preemption.go)
  bool PassesGuaranteeGate() {
    if (ask_.size->FitsSigned(ledger_.AskerRemaining())) return true;
    ledger_.Charge(*ask_.size);
    // Only victims under a guarantee that counts for the asker can help.
    const Queue* top = &core_.LeafOf(ask_);
    for (const Queue* queue = top; core_.LeafOf(ask_).guaranteed.empty() && queue != nullptr; queue = queue->parent) {
      if (!queue->guaranteed.empty()) top = queue;
    }
    VictimCandidates relatives = candidates_;
    relatives.KeepLeavesUnder(*top);
    const bool passes = relatives.ForEach([&](const Ask& victim) {
      ledger_.Take(victim);
      return ledger_.AskerIsWithinGuarantee();
    });
    core_.Note(Probe::kGateNeedsVictims, passes);
    return passes;
  }

  // Adds candidates from any node, for as long as the asker's guarantee has room for their size. Returns false if it
  // added some and the asker's queue is then over its guarantee.
  // Go: Preemptor.calculateAdditionalVictims (preemption.go)
  bool ConsiderExtraVictims(const std::vector<AskId>& on_node, FinalVictims& final_victims) {
    ledger_.Reset();
    for (const AskId id : on_node) ledger_.Take(core_.asks[id]);
    // An asker that is within its guarantee stays so, and the rest of the walk would then change nothing.
    const auto is_decided = [&] { return final_victims.AreSettled() && ledger_.AskerIsWithinGuarantee(); };
    if (is_decided()) return true;
    const TypeSet guaranteed = ledger_.AskerRemaining().types();
    candidates_.ForEach([&](const Ask& victim) {
      sure_until_ = kLongAgo;
      if (std::ranges::find(on_node, victim.id) != on_node.end() || !ledger_.MayTake(victim)) return false;
      ledger_.Take(victim);
      const bool has_room = ledger_.AskerHasRoomFor(victim);
      if (!has_room || (guaranteed & victim.size->PositiveTypes()).empty()) {
        ledger_.PutBack(victim);
        return !has_room;
      }
      ledger_.Charge(*victim.size);
      final_victims.Consider(victim);
      return is_decided();
    });
    return final_victims.considered() == on_node.size() || ledger_.AskerIsWithinGuarantee();
  }

  const Core& core_;
  const Ask& ask_;
  GuaranteeLedger ledger_;
  VictimCandidates candidates_;
  Time sure_until_ = kNever;
};

// A backlog makes the same hopeless attempt over and over.
std::variant<Eviction, AttemptFailure> PlanOrRecall(const Core& core, const Ask& ask, Shortage shortage) {
  const Queue& leaf = core.LeafOf(ask);
  if (core.takes_shortcuts && ask.attempts > 1 && !leaf.guaranteed.empty() &&
      !ask.size->FitsSigned(GuaranteeLedger(core, ask).OwnRemaining(leaf)))
    return AttemptFailure::kGuarantee;
  std::vector<SureFailure>& failures = leaf.notes.sure_failures;
  if (const Stamp now = core.stamp_of_victims(); std::exchange(leaf.notes.failures_found, now) != now) failures.clear();
  const Shape shape = core.ShapeOf(ask);
  const auto known = std::ranges::find_if(failures, [&](const SureFailure& sure) {
    return sure.reserved_node == ask.reserved_node && sure.shape == shape && sure.priority == ask.priority &&
           sure.shortage == shortage;
  });
  if (known != failures.end() && core.now < known->until) return known->failure;
  if (known != failures.end()) failures.erase(known);

  Attempt attempt(core, ask);
  std::variant<Eviction, AttemptFailure> plan = attempt.Plan(shortage);
  const auto* failure = std::get_if<AttemptFailure>(&plan);
  if (failure != nullptr && shape != kUniqueShape && attempt.sure_until() > core.now)
    failures.push_back({shape, ask.priority, ask.reserved_node, shortage, *failure, attempt.sure_until()});
  return plan;
}

std::variant<Eviction, AttemptFailure> Plan(const Core& core, const Ask& ask, Shortage shortage) {
  if (Planted(Bug::kGuaranteeGateRemoved)) {
    if (std::optional<Eviction> found = SearchAllVictimSets(core, ask)) return std::move(*found);
  }
  // Priority alone never allows preemption (YUNIKORN-1951).
  if (NearestGuaranteed(core.LeafOf(ask)) == nullptr) return AttemptFailure::kGuarantee;
  std::variant<Eviction, AttemptFailure> plan = PlanOrRecall(core, ask, shortage);
  if (std::holds_alternative<AttemptFailure>(plan) &&
      (core.fixes.Has(Fix::kSearchAllVictimSets) || core.fixes.Has(Fix::kPreemptForPredicates))) {
    if (std::optional<Eviction> found = SearchAllVictimSets(core, ask)) return std::move(*found);
  }
  return plan;
}

}  // namespace

// Go: Preemptor.CheckPreconditions (preemption.go)
Time NextAttemptAt(const Core& core, const Ask& ask) {
  if (!core.config->preemption_enabled || ask.required_node || ask.triggered) return kNever;
  if (!ask.may_preempt && !Planted(Bug::kNeverPolicyIgnored)) return kNever;
  const Duration delay = Planted(Bug::kDelayIgnored) ? 0s : core.LeafOf(ask).settings.preemption_delay;
  return std::max(ask.created + delay, ask.last_attempt + kPreemptionGap);
}

// Go: Preemptor.TryPreemption (preemption.go)
bool AttemptQueuePreemption(Core& core, Ask& ask, Shortage shortage) {
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  YKCHAOS_CHECK(!ask.triggered);
  YKCHAOS_CHECK(!ask.required_node);
  ask.last_attempt = core.now;
  ++ask.attempts;
  std::variant<Eviction, AttemptFailure> plan = Plan(core, ask, shortage);
  if (const auto* failure = std::get_if<AttemptFailure>(&plan)) {
    core.Note(Probe::kNoNodeForPreemption, *failure == AttemptFailure::kNoNode);
    core.Note(Probe::kVictimsFallShort, *failure == AttemptFailure::kShortfall);
    if (std::exchange(ask.last_failure, *failure) != *failure) core.journal.AttemptFailed(ask.id, *failure);
    return false;
  }
  auto& eviction = std::get<Eviction>(plan);
  SpareProtectedVictims(core, ask, eviction);
  const std::vector<AskId>& holders = core.nodes[eviction.node].reservations;
  if (!holders.empty() && holders[0] != ask.id) {
    core.Note(Probe::kReservationDisplaced);
    Unreserve(core, core.asks[holders[0]]);
  }
  core.Note(shortage == Shortage::kHeadroom ? Probe::kPreemptsForHeadroom : Probe::kPreemptsForRoom);
  core.Note(Probe::kPlaceholderPreempts, ask.placeholder);
  core.Note(Probe::kSeveralVictims, eviction.victims.size() > 1);
  for (const AskId id : eviction.victims) core.Note(Probe::kVictimOnOtherNode, core.asks[id].node != eviction.node);
  MarkVictims(core, eviction.victims, ask.id, PreemptionKind::kQueue);
  Trigger(core, ask, eviction.node);
  return true;
}

}  // namespace ykchaos
