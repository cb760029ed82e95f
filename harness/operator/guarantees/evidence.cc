#include "harness/operator/guarantees/evidence.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "harness/operator/check/preemption_rights.h"
#include "harness/scenario/scenario_edits.h"

namespace ykchaos {
namespace {

using Finding = Evidence::Finding;

// The scheduler's own fixes, and those for the defects that any config meets.
FixSet WithGeneralFixes(FixSet fixes) {
  FixSet general = FixesOf(Profile::kFixed);
  // The full search for victims also makes up for a guarantee that leaves out a type.
  for (const Fix fix : {Fix::kCompareWholeQueueNames, Fix::kIgnoreSharedOffset, Fix::kSearchAllVictimSets})
    general.Remove(fix);
  return fixes | general;
}

bool IsTakenBelowItsGuarantee(const PromisedQueue& queue, ResourceType type, const ContestResult& result) {
  std::int64_t before = 0;
  std::int64_t after = 0;
  for (const auto& [leaf, held] : result.held) {
    before += queue.Holds(*leaf) ? held.first : 0;
    after += queue.Holds(*leaf) ? held.second : 0;
  }
  return after < std::min(before, queue.guaranteed[type]);
}

}  // namespace

ContestResult Witness::Play(const Contest& contest, FixSet fixes) {
  pods_played_ += CountPods(contest.scenario) + static_cast<std::int64_t>(map_.size());
  return PlayContest(contest, fixes);
}

Evidence Witness::On(const Shortfall& shortfall) {
  if (!shortfall.claim) return OnUnreachable(*shortfall.queue);
  return shortfall.harm == Harm::kLost ? OnLost(*shortfall.queue, *shortfall.claim) : On(*shortfall.claim);
}

Evidence Witness::On(const Claim& claim) {
  const WorstCase worst = WorstCaseOf(map_, claim, fixes_);
  std::optional<Contest> contest = StageContest(map_, worst);
  Evidence evidence = {.got = worst.got};
  if (!contest) return evidence;
  const ContestResult result = Play(*contest, fixes_);
  evidence.is_contested =
      std::ranges::any_of(result.held, [](const auto& leaf) { return leaf.second.second < leaf.second.first; });
  if (result.left_waiting > 0 && worst.IsShort()) {
    evidence.finding = Finding::kHarmed;
  } else if (result.left_waiting > 0) {
    const bool stays_short = Play(*contest, WithGeneralFixes(fixes_)).left_waiting > 0;
    evidence.finding = stays_short ? Finding::kHarmed : Finding::kHarmedByTheScheduler;
    evidence.got = std::max<std::int64_t>(claim.amount - result.left_waiting * worst.pod_size, 0);
  } else if (worst.IsShort() && Play(*contest, FixesOf(Profile::kFixed)).left_waiting > 0) {
    evidence.finding = Finding::kHarmedOnceFixed;
    contest->scenario.profile = Profile::kFixed;
  } else if (result.was_set_up) {
    evidence.finding = Finding::kUnharmed;
  }
  evidence.scenario = std::move(contest->scenario);
  return evidence;
}

// The entrances were found by playing, so this only writes down one pod that asks for the queue in vain.
Evidence Witness::OnUnreachable(const PromisedQueue& queue) {
  const auto leaf = std::ranges::find_if(
      map_.configured(), [&](const PromisedQueue* other) { return queue.Holds(*other) && other->spec->IsLeaf(); });
  PodSpec pod = {"claim", "claim", leaf == map_.configured().end() ? queue.path + ".alpha" : (*leaf)->path};
  pod.request += {{kVcore, 100}, {kMemory, 256 * kMebibyte}};
  NodeGroup nodes = {{.name = "node"}};
  nodes.node.capacity += {{kVcore, 16 * kCpu}, {kMemory, 64 * kGibibyte}};
  return {Finding::kHarmed,
          Scenario{.types = map_.types(), .queues = map_.config(), .nodes = {nodes}, .steps = {{0s, Submit{pod}}}}};
}

Evidence Witness::OnLost(const PromisedQueue& victim, const Claim& taker) {
  // If no third queue can fill the cluster, the victim holds the only nodes that the taker's pods may use.
  WorstCase cornered = {taker, map_.cluster()[taker.type]};
  Ledger ledger(map_, taker.type, cornered.cluster);
  cornered.pod_size = PodSizeFor(taker, std::gcd(taker.amount, victim.guaranteed[taker.type]));
  for (const OpenLeaf* leaf : map_.LeavesUnder(victim)) {
    if (!cornered.shielded.empty() || NearestGuarantee(*leaf->queue) != &victim ||
        !BarriersBetween(map_.partition(), *taker.leaf->queue, *leaf->queue).empty())
      continue;
    cornered.pod_size = std::min(cornered.pod_size, victim.guaranteed[taker.type]);
    cornered.shielded =
        ledger.Take(*leaf, std::min(victim.guaranteed[taker.type], 4 * cornered.pod_size), cornered.pod_size);
  }
  cornered.asked = ledger.Take(*taker.leaf, cornered.pod_size);
  cornered.is_idle_room_usable = false;
  for (const WorstCase& worst : {WorstCaseOf(map_, taker, fixes_, &victim), cornered}) {
    std::optional<Contest> contest = StageContest(map_, worst);
    if (contest && IsTakenBelowItsGuarantee(victim, taker.type, Play(*contest, fixes_)))
      return {Finding::kHarmed, std::move(contest->scenario)};
  }
  return {};
}

}  // namespace ykchaos
