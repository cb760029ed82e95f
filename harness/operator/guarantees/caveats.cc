#include "harness/operator/guarantees/caveats.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "harness/operator/check/preemption_rights.h"

namespace ykchaos {
namespace {

// 1.9.0 takes any leaf for a victim whose parent is above its guarantee, even if a sibling is what put it there.
bool PaysForItsSiblings(const QueueMap& map, const PromisedQueue& leaf) {
  for (const PromisedQueue& parent : PathOf{*leaf.parent}) {
    if (parent.guaranteed.empty() || map.LeavesUnder(parent).size() < 2) continue;
    const bool can_be_taken = std::ranges::any_of(map.claims(), [&](const Claim& claim) {
      const PromisedQueue& asker = *claim.leaf->queue;
      return !parent.Holds(asker) && HeldWithinGuarantee(asker, parent) == nullptr &&
             BarriersBetween(map.partition(), asker, leaf).empty();
    });
    if (can_be_taken) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> CaveatsOn(const QueueMap& map, const Assessment& assessment, FixSet fixes) {
  std::set<std::string> barred;
  for (const Shortfall& shortfall : assessment.left_to_others) {
    if (shortfall.claim) barred.insert(shortfall.claim->leaf->queue->path);
  }
  std::set<std::string> for_several_users;
  std::set<std::string> misspelt;
  for (const Claim& claim : assessment.sound) {
    if (Ledger(map, claim.type, claim.amount).Take(*claim.leaf, claim.amount).size() > 1)
      for_several_users.insert(claim.owner->path);
    if (!claim.owner->guaranteed.Has(claim.type)) misspelt.insert(claim.owner->path);
  }
  std::set<std::string> undivided;
  for (const PromisedQueue* queue : map.configured()) {
    const std::vector<const OpenLeaf*>& leaves = map.LeavesUnder(*queue);
    const bool is_shared =
        std::ranges::any_of(leaves, [&](const OpenLeaf* leaf) { return NearestGuarantee(*leaf->queue) == queue; });
    if (!is_shared && !leaves.empty() && !map.MeantGuarantee(*queue).FitsStrict(map.GivenBelow(*queue)))
      undivided.insert(queue->path);
  }
  std::set<std::string> dynamic;
  std::set<std::string> nested;
  for (const OpenLeaf& leaf : map.leaves()) {
    if (!fixes.Has(Fix::kKeepVictimGuarantee) && !leaf.queue->guaranteed.empty() &&
        PaysForItsSiblings(map, *leaf.queue))
      nested.insert(leaf.queue->path);
    if (leaf.queue->spec == nullptr) dynamic.insert(leaf.queue->path);
  }

  std::vector<std::string> caveats;
  const auto tell = [&](const std::string& caveat, const std::set<std::string>& queues) {
    if (!queues.empty()) caveats.push_back(caveat + ": " + JoinSome(std::vector(queues.begin(), queues.end())) + ".");
  };
  tell("These leaves cannot always claim their parent's guarantee, though its other leaves can", barred);
  tell("Limits keep any one user below the guarantee of", for_several_users);
  tell("A misspelt resource type sets no bound on what these queues take by preemption (see ykchaos check)", misspelt);
  tell("These parents are guaranteed more than their children together, and no child can preempt for the rest",
       undivided);
  tell(
      "These queues can lose pods while a sibling borrows past their parent's guarantee (YUNIKORN-3492), and must then "
      "preempt to get the room back",
      nested);
  tell("These stand for the queues that placement rules create", dynamic);
  return caveats;
}

}  // namespace ykchaos
