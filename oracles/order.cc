#include "oracles/order.h"

#include <vector>

namespace ykchaos {

bool OrderJudge::Allowance::Grants(std::size_t looks) {
  constexpr std::size_t kEarnedByAPlacement = 2;
  credit_ += kEarnedByAPlacement;
  if (credit_ < looks) return false;
  credit_ -= looks;
  return true;
}

void OrderJudge::JudgePlacement(const Event& event, Violations& found) {
  // The manual lets an ask that has reserved a node go before all others.
  if (backlog_.AskedAt(event.pod) == kNever || backlog_.HoldsReservation(event.pod) ||
      replay_.LeafOf(event.pod) == nullptr || !news_.CycleSawAllRoom(event) || !news_.KnowsPodsOn(event.node, event.at))
    return;
  const bool judges_asks = news_.CycleSawAllAsks(event) && for_asks_.Grants(backlog_.size() + replay_.queues().size());
  const bool judges_nodes = for_nodes_.Grants(backlog_.size() + replay_.roster().nodes().size());
  if (!judges_asks && !judges_nodes) return;
  if (backlog_.MaySwap()) return;
  const Choice choice = {event, replay_, backlog_, news_};
  if (judges_asks) CheckAskOrder(choice, backlog_.WaitingAsks(), found);
  if (judges_nodes) CheckNodeOrder(choice, found);
}

void OrderJudge::Observe(const Event& event, Violations& found) {
  if (event.kind == EventKind::kBooked && IsCycleResult(replay_.roster(), event)) JudgePlacement(event, found);
  backlog_.Apply(event);
  news_.Apply(event);
}

}  // namespace ykchaos
