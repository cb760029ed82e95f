#include "core/scheduler/queue_preemption.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "core/model/planted_bugs.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/guarantee_ledger.h"
#include "core/scheduler/victim_candidates.h"
#include "core/scheduler/victim_sets.h"

namespace ykchaos {
namespace {

// YuniKorn's comparison of an ask with its victims' total. One type on which the total is larger makes it false, and
// from the second victim on `pods` is such a type.
bool Exceeds(const Resources& ask, const Resources& total) {
  if (total.empty()) return ask.PositiveTypes() == ask.types();
  bool larger_somewhere = false;
  for (const ResourceType type : ask.types() & total.types()) {
    if (total[type] > ask[type]) return false;
    larger_somewhere = larger_somewhere || total[type] < ask[type];
  }
  return larger_somewhere;
}

class Attempt {
 public:
  Attempt(const Core& core, const Ask& ask) : core_(core), ask_(ask), ledger_(core, ask), candidates_(core, ask) {
    candidates_.KeepBelowFullQueue();
    candidates_.DropLeavesWithinGuarantee(ledger_);
    // Leaves that only share a guarantee can take it from each other without end.
    if (core.fixes.Has(Fix::kNoVictimsUnderSharedGuarantee)) {
      candidates_.DropLeavesUnder(*NearestGuaranteed(core.LeafOf(ask)));
    }
  }

  std::variant<Eviction, AttemptFailure> Plan(Shortage shortage) {
    if (!PassesGuaranteeGate()) return AttemptFailure::kGuarantee;
    std::optional<Eviction> eviction = ChooseNode(core_, ask_, shortage, candidates_, ledger_);
    if (!eviction) return AttemptFailure::kNoNode;
    if (!AddExtraVictims(eviction->victims)) return AttemptFailure::kGuarantee;
    if (eviction->victims.empty()) return AttemptFailure::kNoVictims;
    if (!KeepFinalVictims(*eviction)) return AttemptFailure::kShortfall;

    const bool had_victims = !eviction->victims.empty();
    SpareNeedlessVictims(core_, ask_, *eviction);
    if (had_victims && eviction->victims.empty()) return AttemptFailure::kNoVictims;
    if (!PassesFinalCheck(core_, ask_, *eviction)) return AttemptFailure::kShortfall;
    return std::move(*eviction);
  }

 private:
  bool Suffice(NodeId node, std::span<const AskId> victims) const { return VictimsSuffice(core_, ask_, node, victims); }

  bool PassesGuaranteeGate() {
    if (ask_.size->FitsSigned(ledger_.AskerRemaining())) return true;
    ledger_.Charge(*ask_.size);
    const bool passes = candidates_.ForEach([&](const Ask& victim) {
      ledger_.Take(victim);
      return ledger_.AskerIsWithinGuarantee();
    });
    core_.Note(Probe::kGateNeedsVictims, passes);
    return passes;
  }

  // Appends candidates of every node, for as long as the asker's guarantee has room for them.
  bool AddExtraVictims(std::vector<AskId>& victims) {
    ledger_.Reset();
    for (const AskId id : victims) ledger_.Take(core_.asks[id]);
    const std::size_t on_node = victims.size();
    const TypeSet guaranteed = ledger_.AskerRemaining().types();
    candidates_.ForEach([&](const Ask& victim) {
      const auto chosen = std::span(victims).first(on_node);
      if (std::ranges::find(chosen, victim.id) != chosen.end() || !ledger_.MayTake(victim)) return false;
      ledger_.Take(victim);
      const bool has_room = ledger_.AskerHasRoomFor(victim);
      if (has_room && !(guaranteed & victim.size->PositiveTypes()).empty()) {
        ledger_.Charge(*victim.size);
        victims.push_back(victim.id);
      } else {
        ledger_.PutBack(victim);
      }
      return !has_room;
    });
    return victims.size() == on_node || ledger_.AskerIsWithinGuarantee();
  }

  // Returns false on a shortfall.
  bool KeepFinalVictims(Eviction& eviction) const {
    const bool node_has_room = ask_.size->FitsStrict(core_.nodes[eviction.node].available);
    std::vector<AskId> kept;
    Resources total;
    for (const AskId id : eviction.victims) {
      const Ask& victim = core_.asks[id];
      if (!node_has_room && victim.node != eviction.node) continue;
      if (Exceeds(*ask_.size, total) || (core_.fixes.Has(Fix::kKeepEnoughVictims) && !Suffice(eviction.node, kept))) {
        kept.push_back(id);
      }
      total += *victim.size;
    }
    eviction.victims = std::move(kept);
    return !Exceeds(*ask_.size, total) ||
           (core_.fixes.Has(Fix::kCountIdleRoom) && Suffice(eviction.node, eviction.victims));
  }

  const Core& core_;
  const Ask& ask_;
  GuaranteeLedger ledger_;
  VictimCandidates candidates_;
};

std::variant<Eviction, AttemptFailure> Plan(const Core& core, const Ask& ask, Shortage shortage) {
  if (Planted(Bug::kGuaranteeGateRemoved)) {
    if (std::optional<Eviction> found = SearchAllVictimSets(core, ask)) return std::move(*found);
  }
  // Priority alone never allows preemption (YUNIKORN-1951).
  if (NearestGuaranteed(core.LeafOf(ask)) == nullptr) return AttemptFailure::kGuarantee;
  std::variant<Eviction, AttemptFailure> plan = Attempt(core, ask).Plan(shortage);
  if (std::holds_alternative<AttemptFailure>(plan) && core.fixes.Has(Fix::kSearchAllVictimSets)) {
    if (std::optional<Eviction> found = SearchAllVictimSets(core, ask)) return std::move(*found);
  }
  return plan;
}

}  // namespace

Time NextAttemptAt(const Core& core, const Ask& ask) {
  if (!core.config->preemption_enabled || ask.required_node || ask.triggered) return kNever;
  if (!ask.may_preempt && !Planted(Bug::kNeverPolicyIgnored)) return kNever;
  const Duration delay = Planted(Bug::kDelayIgnored) ? 0s : core.LeafOf(ask).settings.preemption_delay;
  return std::max(ask.created + delay, ask.last_attempt + kPreemptionGap);
}

bool AttemptQueuePreemption(Core& core, Ask& ask, Shortage shortage) {
  ask.last_attempt = core.now;
  ++ask.attempts;
  const std::variant<Eviction, AttemptFailure> plan = Plan(core, ask, shortage);
  if (const auto* failure = std::get_if<AttemptFailure>(&plan)) {
    core.Note(Probe::kNoNodeForPreemption, *failure == AttemptFailure::kNoNode);
    core.Note(Probe::kVictimsFallShort, *failure == AttemptFailure::kShortfall);
    if (std::exchange(ask.last_failure, *failure) != *failure) core.journal.AttemptFailed(ask.id, *failure);
    return false;
  }
  const auto& eviction = std::get<Eviction>(plan);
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
