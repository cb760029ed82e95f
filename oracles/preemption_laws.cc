// P5, when victims are marked: what users are promised about who may be evicted, and for whom.
#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/model/preemption.h"
#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/victim_rights.h"
#include "oracles/witness.h"

namespace ykchaos {
namespace {

// The marks of one decision, judged together.
class Trial {
 public:
  Trial(const Moment& moment, Violations& found)
      : replay_(moment.before), roster_(replay_.roster()), mark_(moment.event()), asker_(mark_.asker()), found_(found) {
    for (const Event& event : moment.onward) {
      if (event.kind == EventKind::kTriggered && event.pod == asker_) node_ = event.node;
      if (event.kind != EventKind::kMarked || event.asker() != asker_ || event.at != mark_.at) break;
      victims_.push_back(event.pod);
    }
  }

  void Judge() {
    if (mark_.As<PreemptionKind>() == PreemptionKind::kQuota) {
      for (const PodId victim : victims_) JudgeQuotaVictim(victim);
    } else if (replay_.LeafOf(asker_) == nullptr) {
      return;
    } else if (mark_.As<PreemptionKind>() == PreemptionKind::kRequiredNode) {
      for (const PodId victim : victims_) JudgeRequiredNodeVictim(victim);
      JudgeFit();
    } else {
      JudgeAsker();
      for (const PodId victim : victims_) JudgeQueueVictim(victim);
      JudgeFit();
      JudgeOrder();
    }
  }

 private:
  // What a law depends on. A violation is put down to the environment if a change to that was still in flight.
  enum class Basis : std::uint8_t { kConfig, kUsage };

  void Report(Rule rule, Basis basis, PodId victim, std::string message, const PromisedQueue* queue = nullptr) {
    Violation violation = {.rule = rule, .message = std::move(message), .pods = {victim}, .began = mark_.at};
    if (asker_) violation.pods.push_back(asker_);
    if (node_) violation.nodes.push_back(node_);
    if (queue != nullptr) violation.queues.push_back(queue->path);
    violation.environment =
        replay_.ConfigIsInFlight(mark_.at) ||
        (basis == Basis::kUsage && (replay_.PodChangeIsInFlight(mark_.at) || NeighboursAreUnsure()));
    found_.push_back(std::move(violation));
  }

  // The pods of a deleted Node bar nobody, and a spread leaves out a pod that a user is deleting. The scheduler goes on
  // counting both until it hears of that.
  bool NeighboursAreUnsure() const {
    if (!asker_) return false;
    const PodSpec& spec = roster_.Spec(asker_);
    const auto is_being_deleted = [&](PodId pod) { return replay_[pod].delete_requested; };
    if (!spec.relations.spread.empty() && std::ranges::any_of(replay_.related(), is_being_deleted)) return true;
    return replay_.news().HadNodeChange(mark_.at) &&
           (!spec.host_ports.empty() || spec.relations.HasTerms() || replay_.shunning() > 0);
  }

  std::string Describe(const Resources& amount) const { return roster_.types().Describe(amount); }
  std::string Introduce(PodId pod) const {
    const PromisedQueue* leaf = replay_.LeafOf(pod);
    return fmt::format("{} ({}, priority {})", roster_.Name(pod), leaf != nullptr ? leaf->path : "foreign",
                       roster_.Spec(pod).priority);
  }
  std::vector<PodId> VictimsBut(PodId spared) const {
    std::vector<PodId> others = victims_;
    std::erase(others, spared);
    return others;
  }
  // Plain pods go first, then originators, then pods that opted out, and last originators that opted out.
  int ProtectionOf(PodId pod) const {
    return (replay_[pod].originator ? 1 : 0) + (roster_.Spec(pod).preemptible ? 0 : 2);
  }
  bool IsProtected(PodId pod) const { return ProtectionOf(pod) > 0; }
  bool IsPlainCandidate(PodId pod) const { return !IsProtected(pod) && IsEvictable(replay_, pod); }

  void JudgeAsker() {
    const PodSpec& spec = roster_.Spec(asker_);
    const PromisedQueue& leaf = *replay_.LeafOf(asker_);
    // An ask's age is counted from a timestamp that is rounded down to the second.
    const Duration age = mark_.at - replay_.cluster().pods[asker_].created + 1s + replay_.history().unseen_lag;
    std::string_view bar;
    if (age < leaf.settings.preemption_delay) bar = "its queue's preemption.delay has not passed";
    if (!spec.may_preempt) bar = "its preemptionPolicy is Never";
    if (!replay_.config().preemption_enabled) bar = "the partition has preemption disabled";
    if (!bar.empty()) {
      Report(Rule::kAskerMayNotPreempt, Basis::kConfig, victims_[0],
             fmt::format("{} preempts although {}", roster_.Name(asker_), bar));
    }

    const Usage after = Usage::OnceSettled(replay_, victims_);
    const PromisedQueue* nearest = nullptr;
    for (const PromisedQueue& queue : PathOf{leaf}) {
      if (queue.guaranteed.empty()) continue;
      if (Excess(after.Of(queue), spec.request, queue.guaranteed).empty()) return;
      if (nearest == nullptr) nearest = &queue;
    }
    Report(Rule::kAskerOverGuarantee, Basis::kUsage, victims_[0],
           nearest == nullptr
               ? fmt::format("{} preempts, and no queue on its path has a guarantee", Introduce(asker_))
               : fmt::format("{} preempts to take {} to {}, above its guarantee of {}", roster_.Name(asker_),
                             nearest->path, Describe(after.Of(*nearest) + spec.request), Describe(nearest->guaranteed)),
           nearest);
  }

  void JudgeQueueVictim(PodId victim) {
    if (const std::optional<Rule> law = BarringLaw(replay_, asker_, victim)) {
      std::string_view why = "is exempt from preemption";
      if (law == Rule::kVictimInOwnQueue) why = "is in its own queue";
      if (law == Rule::kVictimOutsideFence) why = "is outside its preemption fence";
      if (law == Rule::kVictimOutranksAsker) why = "is not outranked by it";
      Report(*law, Basis::kConfig, victim,
             fmt::format("{} evicts {}, which {}", Introduce(asker_), Introduce(victim), why));
    }
    if (replay_.LeafOf(victim) == nullptr) return;
    for (const PromisedQueue& queue : PathOf{*replay_.LeafOf(victim)}) {
      if (queue.Holds(*replay_.LeafOf(asker_))) break;
      JudgeGuarantee(victim, queue);
    }
  }

  // A queue that keeps its guarantee on one of the types that it lost is still getting what it was promised.
  void JudgeGuarantee(PodId victim, const PromisedQueue& queue) {
    if (queue.guaranteed.empty() || std::ranges::count(judged_queues_, &queue) > 0) return;
    judged_queues_.push_back(&queue);
    const Resources before = Usage::OnceSettled(replay_).Of(queue);
    const Resources after = Usage::OnceSettled(replay_, victims_).Of(queue);
    const TypeSet lost = (before - after).PositiveTypes() & queue.guaranteed.types();
    for (const ResourceType type : lost) {
      if (after[type] >= queue.guaranteed[type]) return;
    }
    if (lost.empty()) return;
    Report(Rule::kVictimBelowGuarantee, Basis::kUsage, victim,
           fmt::format("evicting {} for {} leaves {} with {}, below its guarantee of {}", roster_.Names(victims_),
                       asker_ ? roster_.Name(asker_) : "a lowered quota", queue.path, Describe(after),
                       Describe(queue.guaranteed)),
           &queue);
  }

  void JudgeFit() {
    if (!node_) return;
    if (const std::string limit = BrokenUserLimit(replay_, asker_, true); !limit.empty()) {
      Report(
          Rule::kTooFewVictims, Basis::kUsage, victims_[0],
          fmt::format("{} evicts {}, and cannot run, since {}", roster_.Name(asker_), roster_.Names(victims_), limit));
      return;
    }
    const Usage after = Usage::OnceSettled(replay_, victims_);
    if (const std::optional<Barrier> barrier = after.BarrierOn(asker_, node_)) {
      Report(Rule::kTooFewVictims, Basis::kUsage, victims_[0],
             fmt::format("{} evicts {}, and {} is then still closed to it by {}", roster_.Name(asker_),
                         roster_.Names(victims_), roster_.Name(node_), kBarriers[*barrier]));
      return;
    }
    if (!after.Fits(asker_, node_)) {
      const PromisedQueue* full = after.FullQueue(asker_);
      const Resources& request = roster_.Request(asker_);
      const Resources lacking = full != nullptr ? Excess(after.Of(*full), request, full->max)
                                                : ExcessOnNode(after.Of(node_), request, roster_.Spec(node_).capacity);
      Report(
          Rule::kTooFewVictims, Basis::kUsage, victims_[0],
          fmt::format("{} evicts {}, and {} is then still short of {} for it", roster_.Name(asker_),
                      roster_.Names(victims_), full != nullptr ? full->path : roster_.Name(node_), Describe(lacking)),
          full);
      return;
    }
    for (const PodId victim : std::views::reverse(victims_)) {
      if (!WouldFitBeside(victim)) continue;
      Report(Rule::kNeedlessVictim, Basis::kUsage, victim,
             fmt::format("{} evicts {}, and would fit {} without evicting {}", roster_.Name(asker_),
                         roster_.Names(victims_), roster_.Name(node_), roster_.Name(victim)));
      return;
    }
  }

  bool WouldFitBeside(PodId victim) const {
    const std::vector<PodId> others = VictimsBut(victim);
    const Usage usage = Usage::OnceSettled(replay_, others);
    if (!usage.Fits(asker_, node_)) return false;
    if (!IsMember(roster_.Spec(victim)) || replay_[victim].placed_on || replay_[victim].ended != kNever) return true;
    // A member holds room on its node while its placeholder on another is being deleted. Only the mark shows that.
    const Resources used = usage.Of(node_) + roster_.Request(victim);
    return ExcessOnNode(used, roster_.Request(asker_), roster_.Spec(node_).capacity).empty();
  }

  // Whether the scheduler surely knows the node as one on which the asker may preempt, and nothing is under way there.
  bool IsOpenForPreemption(NodeId node) const {
    const NodeTrace& trace = replay_[node];
    return !trace.was_closed && roster_.MayRunOn(asker_, node) && trace.promised.empty() &&
           std::ranges::all_of(trace.reserved_by, [&](PodId pod) { return pod == asker_; }) &&
           std::ranges::none_of(trace.placed, [&](PodId pod) { return replay_[pod].marked; });
  }

  // A protected victim is the last resort: no node may have room to offer from less protected pods and the other
  // victims.
  void JudgeOrder() {
    const PromisedQueue* guarantee = GuaranteeWithRoomFor(replay_, asker_);
    if (guarantee == nullptr) return;
    for (const PodId victim : victims_) {
      if (!IsProtected(victim) || !IsEvictable(replay_, victim)) continue;
      const auto is_no_better = [&](PodId pod) {
        const bool goes_anyway = pod != victim && std::ranges::count(victims_, pod) > 0;
        return !IsEvictable(replay_, pod) || (!goes_anyway && ProtectionOf(pod) >= ProtectionOf(victim));
      };
      for (const NodeId node : roster_.nodes().ids()) {
        if (std::ranges::all_of(replay_[node].placed, is_no_better) || !IsOpenForPreemption(node)) continue;
        std::vector<PodId> candidates = LawfulVictimsOn(replay_, asker_, *guarantee, node);
        std::erase_if(candidates, is_no_better);
        const std::optional<std::vector<PodId>> instead = FindVictimsOn(replay_, asker_, node, std::move(candidates));
        // If no other pod has to go in its place, the victim is needless, which is another rule.
        if (!instead || std::ranges::all_of(*instead, [&](PodId pod) { return std::ranges::count(victims_, pod) > 0; }))
          continue;
        ReportProtected(victim, *instead);
        return;
      }
    }
  }

  void JudgeRequiredNodeVictim(PodId victim) {
    const std::int32_t priority = roster_.Spec(asker_).priority;
    const bool exempt = roster_.Spec(victim).daemon || roster_.Spec(victim).foreign;
    if (exempt || roster_.Spec(victim).priority > priority) {
      Report(exempt ? Rule::kVictimExempt : Rule::kVictimOutranksAsker, Basis::kConfig, victim,
             fmt::format("the DaemonSet pod {} evicts {}, which it may not", Introduce(asker_), Introduce(victim)));
    }
    if (!IsProtected(victim) || !node_) return;
    std::vector<PodId> plain;
    std::ranges::copy_if(replay_[node_].placed, std::back_inserter(plain),
                         [&](PodId pod) { return IsPlainCandidate(pod) && roster_.Spec(pod).priority <= priority; });
    if (!plain.empty() && Usage::OnceSettled(replay_, plain).FitsNode(asker_, node_)) ReportProtected(victim, plain);
  }

  // Any queue above the victim that is over its max may have set the preemption off.
  void JudgeQuotaDelay(PodId victim, const PromisedQueue& leaf) {
    const PromisedQueue* over = nullptr;
    for (const PromisedQueue& queue : PathOf{leaf}) {
      if (!replay_[queue].over_max) continue;
      const Duration delay = queue.settings.quota_preemption_delay;
      const bool is_on = replay_.config().quota_preemption_enabled && delay > 0s;
      if (is_on && mark_.at + replay_.history().unseen_lag >= replay_[queue].over_max_since + delay) return;
      if (over == nullptr || is_on) over = &queue;
    }
    if (over == nullptr) return;
    const bool is_on = replay_.config().quota_preemption_enabled && over->settings.quota_preemption_delay > 0s;
    Report(Rule::kQuotaPreemptsEarly, Basis::kUsage, victim,
           fmt::format("quota preemption evicts {}, although {} {}", Introduce(victim),
                       is_on ? "the quota.preemption.delay has not passed for" : "it is turned off for", over->path),
           over);
  }

  // Whether evicting `other` in place of the victim leaves no more queues over their max.
  bool WouldDoForQuota(PodId other, PodId victim, const PromisedQueue& leaf) const {
    std::vector<PodId> swapped = VictimsBut(victim);
    swapped.push_back(other);
    for (const PromisedQueue& queue : PathOf{leaf}) {
      const Resources after = Usage::OnceSettled(replay_, victims_).Of(queue) - replay_[queue].promised;
      const Resources instead = Usage::OnceSettled(replay_, swapped).Of(queue) - replay_[queue].promised;
      for (const ResourceType type : queue.max.types()) {
        if (after[type] <= queue.max[type] && instead[type] > queue.max[type]) return false;
      }
    }
    return true;
  }

  void JudgeQuotaVictim(PodId victim) {
    const PromisedQueue* leaf = replay_.LeafOf(victim);
    if (leaf == nullptr) return;
    if (Usage::OnceSettled(replay_, victims_).FullQueue(victim) == nullptr) {
      Report(Rule::kNeedlessVictim, Basis::kUsage, victim,
             fmt::format("quota preemption evicts {}, and no queue would be over its max with it", Introduce(victim)),
             leaf);
    }
    JudgeQuotaDelay(victim, *leaf);
    for (const PromisedQueue& queue : PathOf{*leaf}) JudgeGuarantee(victim, queue);
    if (!IsProtected(victim)) return;
    for (const PodId pod : roster_.pods().ids()) {
      const Resources& request = roster_.Request(pod);
      if (replay_[pod].placed_on && replay_[pod].leaf == leaf && IsPlainCandidate(pod) &&
          std::ranges::count(victims_, pod) == 0 &&
          request.PositiveTypes() == roster_.Request(victim).PositiveTypes() &&
          ExcessOnNode({}, request, roster_.Request(victim)).empty() && WouldDoForQuota(pod, victim, *leaf)) {
        ReportProtected(victim, {pod});
        return;
      }
    }
  }

  void ReportProtected(PodId victim, const std::vector<PodId>& instead) {
    Report(Rule::kProtectedVictimFirst, Basis::kUsage, victim,
           fmt::format("{} preemption evicts {}, which {}, where {} would have done",
                       kPreemptionKinds[mark_.As<PreemptionKind>()], roster_.Name(victim),
                       roster_.Spec(victim).preemptible ? "is its application's originator" : "opted out",
                       roster_.Names(instead)));
  }

  const Replay& replay_;
  const Roster& roster_;
  const Event& mark_;
  PodId asker_;
  Violations& found_;
  // The node that the asker goes to.
  NodeId node_;
  std::vector<PodId> victims_;
  std::vector<const PromisedQueue*> judged_queues_;
};

}  // namespace

void CheckPreemptionLaws(const Moment& moment, Violations& found) { Trial(moment, found).Judge(); }

}  // namespace ykchaos
