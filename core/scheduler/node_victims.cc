// Go: core/pkg/scheduler/objects/{predicates.go,preemption.go}
#include "core/scheduler/node_victims.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "core/base/errors.h"

namespace ykchaos {
namespace {

constexpr std::size_t kBatchSize = 10;
// A reservation is stale after two hours, and an ask can first reserve when it is 2 s old.
constexpr Duration kStaleAge = 120min + 2s;
constexpr std::uint64_t kSatisfactoryBelow = std::uint64_t{1} << 32;
constexpr std::uint64_t kOriginatorPenalty = std::uint64_t{1} << 33;
constexpr std::uint64_t kOptedOutPenalty = std::uint64_t{1} << 34;
constexpr std::uint64_t kNoCandidatesScore = std::uint64_t{1} << 35;
// YuniKorn checks a batch of nodes concurrently, and of equally good nodes it takes the one that answers first. On the
// binary that was the first node by name in 10 of 12 ties.
constexpr double kFirstAnswerComesFirst = 0.8;

struct Option {
  NodeId node;
  std::vector<AskId> kept;
  // How many of `kept` must go, by the core's own count.
  std::size_t needed = 0;
};

// Offers nodes to the shim in batches, fewest victims first, and keeps the best answer. Nodes are worked out only as
// the batches need them, so a large cluster costs no more than a small one while its first nodes will do.
class NodeChoice {
 public:
  NodeChoice(const Core& core, const Ask& ask, const VictimCandidates& candidates, GuaranteeLedger& ledger,
             Time& sure_until)
      : core_(core), ask_(ask), candidates_(candidates), ledger_(ledger), sure_until_(sure_until) {}

  // Go: Preemptor.tryNodes, Preemptor.checkPreemptionPredicates (preemption.go)
  std::optional<Eviction> Choose(Shortage shortage) {
    if (!IsAnyUsableNodeOpen()) return std::nullopt;
    if (shortage == Shortage::kHeadroom) ForEachUsableNode(true, [&](NodeId node) { Offer({node}); });
    OfferFullNodes();
    if (best_.empty()) return std::nullopt;
    const Draw race = core_.draws.At("core.preemption.answer", ask_.key, ask_.attempts);
    return std::move(best_[race.Chance(kFirstAnswerComesFirst) ? 0 : race.Then(1).Below(best_.size())]);
  }

 private:
  bool Done() const { return offered_ % kBatchSize == 0 && best_score_ < kSatisfactoryBelow; }
  bool HasRoom(NodeId node) const { return ask_.size->FitsStrict(core_.nodes[node].available); }

  bool IsUsable(NodeId node) {
    if (IsUsableForPreemption(core_, ask_, node)) return true;
    for (const AskId holder : core_.nodes[node].reservations) {
      const Time stale_at = core_.asks[holder].created + kStaleAge;
      if (stale_at >= core_.now) sure_until_ = std::min(sure_until_, stale_at);
    }
    return false;
  }

  bool IsAnyUsableNodeOpen() {
    bool is_open = false;
    core_.node_blocks.ForEach(core_.nodes, core_.asks, {}, [&](NodeId node) {
      return is_open = IsUsable(node) && core_.predicates.IsOpenTo(ask_.id, node);
    });
    return is_open;
  }

  bool WouldAllCandidatesDo(NodeId node) const {
    if (on_node_.empty()) return false;
    Resources room = core_.nodes[node].available;
    for (const AskId id : on_node_) room += *core_.asks[id].size;
    return ask_.size->FitsStrict(room);
  }

  template <typename Consider>
  void ForEachUsableNode(bool with_room, const Consider& consider) {
    if (Done()) return;
    core_.node_blocks.ForEach(core_.nodes, core_.asks, with_room ? *ask_.size : Resources(), [&](NodeId node) {
      if (HasRoom(node) != with_room || !IsUsable(node)) return false;
      candidates_.OnNode(node, on_node_);
      consider(node);
      return Done();
    });
  }

  void OfferFullNodes() {
    std::vector<Option> later;
    ForEachUsableNode(false, [&](NodeId node) {
      if (!WouldAllCandidatesDo(node)) return;
      if (sure_until_ != kLongAgo && candidates_.HaveUnlikeTies(on_node_)) sure_until_ = kLongAgo;
      Option option = SecondWalk(node, FirstWalk(node));
      if (option.needed == 1)
        Offer(std::move(option));
      else if (option.needed > 1)
        later.push_back(std::move(option));
    });
    std::ranges::stable_sort(later, {}, &Option::needed);
    for (Option& option : later) {
      if (Done()) return;
      candidates_.OnNode(option.node, on_node_);
      Offer(std::move(option));
    }
  }

  // Orders a node's candidates: first those that free something which the node lacks for the ask, then the others.
  // Go: Preemptor.calculateVictimsByNode (preemption.go)
  const std::vector<AskId>& FirstWalk(NodeId node) {
    ledger_.Reset();
    front_.clear();
    front_.reserve(on_node_.size());
    back_.clear();
    Resources shortfall = *ask_.size - core_.nodes[node].available;
    for (const AskId id : on_node_) {
      const Ask& victim = core_.asks[id];
      if (!ledger_.MayTake(victim)) continue;
      ledger_.Take(victim);
      if (!ledger_.AskerHasRoomFor(victim)) break;
      if ((shortfall.PositiveTypes() & victim.size->PositiveTypes()).empty()) {
        ledger_.PutBack(victim);
        back_.push_back(id);
        continue;
      }
      if (!victim.foreign()) ledger_.Charge(*victim.size);
      shortfall -= *victim.size;
      front_.push_back(id);
    }
    front_.insert(front_.end(), back_.begin(), back_.end());
    return front_;
  }

  // Keeps the candidates that their queues can spare, and counts how many of them the ask needs. `needed` stays 0 if
  // the ask does not fit even with all of them gone.
  // Go: Preemptor.calculateVictimsByNode (preemption.go)
  Option SecondWalk(NodeId node, const std::vector<AskId>& ordered) {
    ledger_.Reset();
    Option option = {node};
    option.kept.reserve(ordered.size());
    Resources room = core_.nodes[node].available;
    for (const AskId id : ordered) {
      const Ask& victim = core_.asks[id];
      if (!ledger_.MayTake(victim)) continue;
      ledger_.Take(victim);
      option.kept.push_back(id);
      room += *victim.size;
      if (option.needed == 0 && ask_.size->FitsStrict(room)) option.needed = option.kept.size();
    }
    return option;
  }

  // Lower is better. YuniKorn takes the penalties from the node's first candidates, which need not be the ones that it
  // would evict.
  // Go: predicateCheckResult.getSolutionScore (predicates.go)
  std::uint64_t Score(std::size_t victims) const {
    if (on_node_.empty()) return kNoCandidatesScore;
    std::uint64_t penalty = 0;
    for (const AskId id : std::span(on_node_).first(victims)) {
      if (core_.asks[id].originator) penalty |= kOriginatorPenalty;
      if (!core_.asks[id].preemptible) penalty |= kOptedOutPenalty;
    }
    return penalty + victims;
  }

  // `on_node_` must hold the candidates of the option's node.
  // Go: batchPreemptionChecks (preemption.go), preemptPredicateCheck (predicates.go)
  void Offer(Option option) {
    const std::size_t batch = offered_++ / kBatchSize;
    core_.Note(Probe::kSecondBatchOfNodes, batch > 0);
    const std::optional<std::size_t> victims =
        core_.predicates.FitsWithout(ask_.id, option.node, option.kept, option.needed);
    if (!victims) return;
    YKCHAOS_CHECK(*victims >= option.needed);
    YKCHAOS_CHECK(*victims <= option.kept.size());
    const std::uint64_t score = Score(*victims);
    if (score < best_score_) {
      best_score_ = score;
      best_batch_ = batch;
      best_.clear();
    }
    if (score != best_score_ || batch != best_batch_) return;
    option.kept.resize(*victims);
    best_.push_back({option.node, std::move(option.kept)});
  }

  const Core& core_;
  const Ask& ask_;
  const VictimCandidates& candidates_;
  GuaranteeLedger& ledger_;
  Time& sure_until_;

  std::vector<AskId> on_node_;
  std::vector<AskId> front_;
  std::vector<AskId> back_;

  std::size_t offered_ = 0;
  std::uint64_t best_score_ = std::numeric_limits<std::uint64_t>::max();
  std::size_t best_batch_ = 0;
  std::vector<Eviction> best_;
};

// Go: Preemptor.initWorkingState (preemption.go)
bool MayDisplace(const Core& core, const Ask& ask, const Ask& holder) {
  if (holder.HoldsReservationFirmly()) return false;
  return core.fixes.Has(Fix::kPreemptPastReservations) ||
         (holder.priority < ask.priority && core.now - holder.created > kStaleAge);
}

}  // namespace

// Go: Preemptor.initWorkingState (preemption.go)
bool IsUsableForPreemption(const Core& core, const Ask& ask, NodeId node) {
  const Node& host = core.nodes[node];
  for (const AskId holder : host.reservations) {
    if (holder != ask.id && !MayDisplace(core, ask, core.asks[holder])) return false;
  }
  return host.schedulable && ask.size->FitsStrict(host.capacity);
}

std::optional<Eviction> ChooseNode(const Core& core, const Ask& ask, Shortage shortage,
                                   const VictimCandidates& candidates, GuaranteeLedger& ledger, Time& sure_until) {
  return NodeChoice(core, ask, candidates, ledger, sure_until).Choose(shortage);
}

}  // namespace ykchaos
