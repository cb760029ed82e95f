// Order among asks: no placement takes room that an ask which clearly comes first could have had. Two asks are ordered
// where their paths part: as asks of one application, as applications of one leaf, or as children of one queue.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "oracles/fit.h"
#include "oracles/order.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// Why one ask comes before another.
struct Precedence {
  Rule rule;
  std::string reason;
};

// The child of `parent` that holds `leaf`.
const PromisedQueue& ChildToward(const PromisedQueue& parent, const PromisedQueue& leaf) {
  const PromisedQueue* child = &leaf;
  while (child->parent != &parent) child = child->parent;
  return *child;
}

bool LimitsApplications(const PromisedQueue& leaf) {
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (queue.max_applications > 0 || std::ranges::any_of(queue.limits, &Limit::max_applications)) return true;
  }
  return false;
}

// A queue's largest usage of any type, as a share of its guarantee. The manual does not say what stands in for a type
// with no guarantee. It may be the nearest max, if `by_max`, or else the cluster.
double DominantShare(const PromisedQueue& queue, const Resources& used, const Resources& cluster, bool by_max) {
  double largest = 0;
  for (const ResourceType type : used.PositiveTypes()) {
    const Resources* whole = &queue.guaranteed;
    for (const PromisedQueue& level : PathOf{queue}) {
      if (by_max && !whole->Has(type)) whole = &level.max;
    }
    const std::int64_t amount = whole->Has(type) ? (*whole)[type] : cluster[type];
    largest = std::max(largest, amount > 0 ? static_cast<double>(used[type]) / static_cast<double>(amount) : 1.0);
  }
  return largest;
}

// Compares the waiting asks, each called a rival, with the one that was placed.
class Contest {
 public:
  Contest(const Choice& choice, std::span<const PodId> waiting)
      : choice_(choice), replay_(choice.replay), roster_(choice.roster()), placed_(choice.event.pod) {
    queue_priorities_.resize(replay_.queues().size(), kNoPriority);
    for (const PodId pod : waiting) CountPriority(pod);
    std::ranges::sort(app_priorities_);
  }

  // Whether the cycle would have put the rival on the same node, had it tried the rival first.
  bool CouldHaveRun(PodId rival) const {
    const Event& event = choice_.event;
    const PromisedQueue& leaf = *replay_.LeafOf(rival);
    const PodTrace& trace = replay_[rival];
    return !trace.placed_on && trace.ended == kNever && !trace.promised_node && !IsMember(roster_.Spec(rival)) &&
           choice_.backlog.AskedAt(rival) + replay_.history().unseen_lag < event.at &&
           !choice_.backlog.MayBackOff(roster_.AppOf(rival)) && choice_.news.KnowsWhereItFits(rival) &&
           replay_[event.node].reserved_by.empty() && Usage::AsItIs(replay_).Fits(rival, event.node) &&
           roster_.MayRunOn(rival, event.node) && Usage::OnceSettled(replay_).FullQueue(rival) == nullptr &&
           (choice_.backlog.IsRunning(roster_.AppOf(rival)) || !LimitsApplications(leaf)) && !HangsOnRelease(rival);
  }

  std::optional<Precedence> PrecedenceOf(PodId rival) {
    const AppId app = roster_.AppOf(rival);
    if (app == roster_.AppOf(placed_))
      return ByPriority("its priority", roster_.Spec(rival).priority, roster_.Name(placed_),
                        roster_.Spec(placed_).priority);
    const PromisedQueue& leaf = *replay_.LeafOf(rival);
    const PromisedQueue& placed_leaf = *replay_.LeafOf(placed_);
    if (&leaf == &placed_leaf) return AmongApplications(leaf, app, roster_.AppOf(placed_));
    const PromisedQueue& parent = CommonAncestor(leaf, placed_leaf);
    // A reload has made a parent of a leaf that has applications. The manual gives no order for that.
    if (&parent == &leaf || &parent == &placed_leaf) return std::nullopt;
    return AmongQueues(ChildToward(parent, leaf), ChildToward(parent, placed_leaf));
  }

 private:
  static constexpr std::int64_t kNoPriority = std::numeric_limits<std::int64_t>::min();

  void CountPriority(PodId pod) {
    using Range = std::numeric_limits<std::int32_t>;
    std::int64_t priority = roster_.Spec(pod).priority;
    app_priorities_.emplace_back(roster_.AppOf(pod), -priority);
    for (const PromisedQueue& queue : PathOf{*replay_.LeafOf(pod)}) {
      priority = std::clamp<std::int64_t>(RankBelow(queue.parent, queue, priority), Range::min(), Range::max());
      queue_priorities_[queue.index] = std::max(queue_priorities_[queue.index], priority);
    }
  }

  std::int64_t PriorityOf(AppId app) const {
    return -std::ranges::lower_bound(app_priorities_, std::pair(app, kNoPriority))->second;
  }

  // A release that is half done may have left room for the placed ask, and not yet for a larger one. It may also still
  // count against the rival's own queues.
  bool HangsOnRelease(PodId rival) const {
    const Event* release = choice_.news.UnfinishedRelease(choice_.event.at);
    if (release == nullptr) return false;
    if (!roster_.Request(rival).FitsStrict(roster_.Request(placed_))) return true;
    const PromisedQueue* freed = replay_.LeafOf(release->pod);
    return freed != nullptr && !CommonAncestor(*replay_.LeafOf(rival), *freed).Holds(*replay_.LeafOf(placed_));
  }

  static std::optional<Precedence> ByPriority(const std::string& whose, std::int64_t priority, const std::string& other,
                                              std::int64_t other_priority) {
    if (priority <= other_priority) return std::nullopt;
    return Precedence{Rule::kPriorityPassedOver,
                      fmt::format("{} is {}, and that of {} is {}", whose, priority, other, other_priority)};
  }

  std::optional<Precedence> AmongApplications(const PromisedQueue& leaf, AppId app, AppId other) const {
    if (leaf.settings.sort_by_priority && PriorityOf(app) != PriorityOf(other)) {
      return ByPriority("the priority of application " + roster_.Name(app), PriorityOf(app), roster_.Name(other),
                        PriorityOf(other));
    }
    return leaf.settings.fair_applications ? ByUsage(leaf, app, other) : ByAge(leaf, app, other);
  }

  // Kubernetes gives a pod's creation in whole seconds. The manual does not say which pod dates an application, so
  // `app` is taken to be as young as it may be, and `other` as old.
  std::optional<Precedence> ByAge(const PromisedQueue& leaf, AppId app, AppId other) const {
    const Time created = choice_.backlog.OldestPod(app);
    const Time other_created = replay_.cluster().pods[replay_[other].pods.front()].created;
    if (created + 1s + replay_.history().unseen_lag > other_created) return std::nullopt;
    return Precedence{
        Rule::kOlderApplicationPassedOver,
        fmt::format("{} is first in, first out: application {} came at {}, and {} at {}", leaf.path, roster_.Name(app),
                    FormatTime(created), roster_.Name(other), FormatTime(other_created))};
  }

  // The manual does not say how types are weighed against each other, so `app` must use no more of any.
  std::optional<Precedence> ByUsage(const PromisedQueue& leaf, AppId app, AppId other) const {
    const Resources& used = choice_.backlog.Booked(app);
    const Resources& other_used = choice_.backlog.Booked(other);
    if (!used.FitsStrict(other_used) || used.SameAmounts(other_used) || replay_[other].placeholders > 0)
      return std::nullopt;
    return Precedence{
        Rule::kFairSharePassedOver,
        fmt::format("{} is fair: application {} uses {}, and {} uses {}", leaf.path, roster_.Name(app),
                    roster_.types().Describe(used), roster_.Name(other), roster_.types().Describe(other_used))};
  }

  std::optional<Precedence> AmongQueues(const PromisedQueue& queue, const PromisedQueue& other) {
    const std::int64_t priority = queue_priorities_[queue.index];
    const std::int64_t other_priority = queue_priorities_[other.index];
    if (queue.parent->settings.sort_by_priority && priority != other_priority)
      return ByPriority("the priority of " + queue.path, priority, other.path, other_priority);
    if (least_cluster_.empty()) MeasureCluster();
    double share = 0;
    double other_share = 0;
    for (const bool by_max : {false, true}) {
      share = DominantShare(queue, choice_.backlog.Booked(queue), least_cluster_, by_max);
      other_share = DominantShare(other, choice_.backlog.Booked(other), most_cluster_, by_max);
      if (share + kLeastClearLead > other_share) return std::nullopt;
    }
    return Precedence{Rule::kFairSharePassedOver, fmt::format("{} has {:.1f}% of its share, and {} has {:.1f}%",
                                                              queue.path, 100 * share, other.path, 100 * other_share)};
  }

  // No event shows when the core hears that a node has come or gone, so the size that it gives the cluster is a range.
  void MeasureCluster() {
    for (const NodeId node : roster_.nodes().ids()) {
      const Resources& capacity = roster_.Spec(node).capacity;
      if (choice_.news.KnowsAsOpen(node)) least_cluster_ += capacity;
      if (replay_.cluster().nodes[node].exists || replay_[node].was_closed) most_cluster_ += capacity;
    }
  }

  const Choice& choice_;
  const Replay& replay_;
  const Roster& roster_;
  PodId placed_;
  // Each waiting ask's application and negated priority, in order.
  std::vector<std::pair<AppId, std::int64_t>> app_priorities_;
  // By index, as each queue's parent sees it.
  std::vector<std::int64_t> queue_priorities_;
  Resources least_cluster_;
  Resources most_cluster_;
};

}  // namespace

void CheckAskOrder(const Choice& choice, std::span<const PodId> waiting, Violations& found) {
  const Event& event = choice.event;
  const Replay& replay = choice.replay;
  const Roster& roster = choice.roster();
  const auto is_unplaced = [&](PodId pod) { return replay.LeafOf(pod) == nullptr; };
  if (waiting.size() < 2 || std::ranges::any_of(waiting, is_unplaced)) return;
  // Only a DaemonSet pod is placed without proof that its node is open to others.
  if (roster.Spec(event.pod).daemon && !choice.news.KnowsAsOpen(event.node)) return;
  Contest contest(choice, waiting);
  for (const PodId rival : waiting) {
    if (roster.pods()[rival].group == roster.pods()[event.pod].group || !contest.CouldHaveRun(rival)) continue;
    const std::optional<Precedence> precedence = contest.PrecedenceOf(rival);
    // A user's limit is looked at last, because that adds up every pod.
    if (!precedence || !BrokenUserLimit(replay, rival, true).empty()) continue;
    found.push_back({.rule = precedence->rule,
                     .message = fmt::format("{} is placed on {} ahead of {}, which fits there too, although {}",
                                            roster.Name(event.pod), roster.Name(event.node), roster.Name(rival),
                                            precedence->reason),
                     .pods = {rival, event.pod},
                     .nodes = {event.node},
                     .queues = {replay.LeafOf(rival)->path},
                     .began = event.at,
                     .details = {fmt::format("the core has had the ask of {} since {}", roster.Name(rival),
                                             FormatTime(choice.backlog.AskedAt(rival)))}});
    return;
  }
}

}  // namespace ykchaos
