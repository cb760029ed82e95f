// Why preemption has not made room for a pod: it has no right to preempt, or the pods in its way are protected.
#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/explain.h"
#include "oracles/fit.h"
#include "oracles/victim_rights.h"

namespace ykchaos {
namespace {

// What keeps a running pod from being the asker's victim.
enum class Shield : std::uint8_t {
  kForeign,
  kDaemon,
  kOwnQueue,
  kDisabled,
  kFence,
  kRank,
  // These two depend on how much the queues use, so they may end with time.
  kGuarantee,
  kOutsideFullQueue,
};

// The shield, and the queue that gives it.
using Protection = std::pair<Shield, const PromisedQueue*>;

class VictimSurvey {
 public:
  VictimSurvey(const Rest& rest, PodId asker)
      : rest_(rest),
        asker_(asker),
        leaf_(*rest.replay.LeafOf(asker)),
        request_(rest.roster().Request(asker)),
        full_(Usage::AsItIs(rest.replay).FullQueue(asker)) {}

  // Whether evicting every pod that is not protected would bring the asker's queues under their max.
  bool CanMakeHeadroom() {
    if (full_ == nullptr) return true;
    Resources lacking = Excess(Usage::AsItIs(rest_.replay).Of(*full_), request_, full_->max);
    const TypeSet wanted = lacking.types();
    for (const PodId pod : rest_.roster().pods().ids()) {
      const PodTrace& trace = rest_.replay[pod];
      if (trace.placed_on && trace.leaf != nullptr && full_->Holds(*trace.leaf)) lacking -= FreedBy(pod, wanted);
    }
    return lacking.PositiveTypes().empty();
  }

  bool CanMakeRoomOn(NodeId node) {
    taken_.clear();
    Resources lacking = ExcessOnNode(rest_.replay[node].used, request_, rest_.roster().Spec(node).capacity);
    const TypeSet wanted = lacking.types();
    for (const PodId pod : rest_.replay[node].placed) lacking -= FreedBy(pod, wanted);
    return lacking.PositiveTypes().empty();
  }

  // This describes the protected pods that were met so far.
  std::string DescribeProtections() const {
    std::set<std::string> sorted;
    bool is_lasting = true;
    for (const auto& [protection, least_priority] : met_) {
      sorted.insert(Describe(protection, least_priority));
      is_lasting = is_lasting && protection.first < Shield::kGuarantee;
    }
    constexpr std::size_t kMostShown = 6;
    std::vector<std::string> parts(sorted.begin(), sorted.end());
    if (parts.size() > kMostShown) {
      parts.resize(kMostShown);
      parts.push_back(fmt::format("and {} more", sorted.size() - kMostShown));
    }
    return fmt::format("{} preempt the pods in its way: {}", is_lasting ? "can never" : "may not", Join(parts, "; "));
  }

 private:
  Resources FreedBy(PodId pod, TypeSet wanted) {
    const PodSpec& spec = rest_.roster().Spec(pod);
    if ((spec.request.PositiveTypes() & wanted).empty()) return {};
    const std::optional<Protection> protection = rest_.replay[pod].marked ? std::nullopt : ProtectionOf(pod);
    if (!protection) {
      if (const PromisedQueue* leaf = rest_.replay[pod].leaf) {
        for (const PromisedQueue& queue : PathOf{*leaf}) taken_[&queue] += spec.request;
      }
      return spec.request;
    }
    std::int32_t& least = met_.try_emplace(*protection, spec.priority).first->second;
    least = std::min(least, spec.priority);
    return {};
  }

  std::optional<Protection> ProtectionOf(PodId pod) const {
    const PromisedQueue* leaf = rest_.replay[pod].leaf;
    if (leaf == nullptr) return Protection(Shield::kForeign, nullptr);
    if (rest_.roster().Spec(pod).daemon) return Protection(Shield::kDaemon, nullptr);
    const std::optional<Rule> law = BarringLaw(rest_.replay, asker_, pod);
    if (law == Rule::kVictimInOwnQueue) return Protection(Shield::kOwnQueue, leaf);
    if (law == Rule::kVictimExempt) return Protection(Shield::kDisabled, leaf);
    if (law == Rule::kVictimOutsideFence) return Protection(Shield::kFence, FenceOfAsker());
    if (IsOutrankedBy(rest_.roster().Spec(pod).priority, *leaf)) return Protection(Shield::kRank, leaf);
    if (full_ != nullptr && !full_->Holds(*leaf)) return Protection(Shield::kOutsideFullQueue, full_);
    if (const PromisedQueue* guarantee = GuaranteeThatCovers(*leaf)) return Protection(Shield::kGuarantee, guarantee);
    return std::nullopt;
  }

  const PromisedQueue& SharedWith(const PromisedQueue& victim_leaf) const {
    const PromisedQueue* shared = &leaf_;
    while (!shared->Holds(victim_leaf)) shared = shared->parent;
    return *shared;
  }

  // Against its user guide, YuniKorn gives the asker alone the offset of the lowest queue that holds both pods. If
  // that queue is a priority fence, pods are ranked in a way that the guide does not tell, and nothing is certain.
  bool IsOutrankedBy(std::int32_t priority, const PromisedQueue& victim_leaf) const {
    using Limits = std::numeric_limits<std::int32_t>;
    const QueueSettings& shared = SharedWith(victim_leaf).settings;
    const PodSpec victim = {.priority = static_cast<std::int32_t>(std::clamp<std::int64_t>(
                                std::int64_t{priority} - shared.priority_offset, Limits::min(), Limits::max()))};
    return !shared.priority_fence && BarringLaw(rest_.roster().Spec(asker_), leaf_, victim, &victim_leaf).has_value();
  }

  const PromisedQueue* FenceOfAsker() const {
    for (const PromisedQueue& queue : PathOf{leaf_}) {
      if (queue.settings.preemption_policy == PreemptionPolicy::kFence) return &queue;
    }
    return &leaf_;
  }

  // The lowest guarantee above the victim, unless it or one above it is exceeded in a type that the asker wants.
  const PromisedQueue* GuaranteeThatCovers(const PromisedQueue& victim_leaf) const {
    const PromisedQueue* lowest = nullptr;
    for (const PromisedQueue& queue : PathOf{victim_leaf}) {
      if (queue.Holds(leaf_) && !leaf_.guaranteed.empty()) break;
      if (queue.guaranteed.empty()) continue;
      Resources left = rest_.replay[queue].placed;
      if (const auto taken = taken_.find(&queue); taken != taken_.end()) left -= taken->second;
      for (const ResourceType type : queue.guaranteed.types() & request_.PositiveTypes()) {
        if (left[type] > queue.guaranteed[type]) return nullptr;
      }
      if (lowest == nullptr) lowest = &queue;
    }
    return lowest;
  }

  std::string WhyItIsOutranked(const PromisedQueue& victim_leaf, std::int32_t victim_priority) const {
    std::vector<std::string> causes;
    if (const std::int32_t own = rest_.roster().Spec(asker_).priority; victim_priority > own)
      causes.push_back(fmt::format("pod priority {} against its {}", victim_priority, own));
    for (const auto& [from, other] : {std::pair(&victim_leaf, &leaf_), std::pair(&leaf_, &victim_leaf)}) {
      for (const PromisedQueue& queue : PathOf{*from}) {
        if (queue.Holds(*other)) break;
        if (queue.settings.priority_offset != 0)
          causes.push_back(fmt::format("priority.offset: {} on {}", queue.settings.priority_offset, queue.path));
        if (queue.settings.priority_fence) causes.push_back("priority.policy: fence on " + queue.path);
      }
    }
    if (const PromisedQueue& shared = SharedWith(victim_leaf); shared.settings.priority_offset < 0)
      causes.push_back(fmt::format("priority.offset: {} on {}", shared.settings.priority_offset, shared.path));
    return fmt::format("{} outranks it, by {}", victim_leaf.path, Join(causes, " and "));
  }

  static std::string WhyItIsExempt(const PromisedQueue& victim_leaf) {
    // Children inherit the setting, so the one to blame is the highest.
    const PromisedQueue* source = &victim_leaf;
    while (source->parent != nullptr && source->parent->settings.preemption_policy == PreemptionPolicy::kDisabled)
      source = source->parent;
    return fmt::format("{0} is exempt, by preemption.policy: disabled on {0}", source->path);
  }

  std::string Describe(const Protection& protection, std::int32_t least_priority) const {
    const auto [shield, queue] = protection;
    switch (shield) {
      case Shield::kForeign:
        return "some belong to another scheduler";
      case Shield::kDaemon:
        return "some belong to DaemonSets";
      case Shield::kOwnQueue:
        return "some are in its own queue";
      case Shield::kDisabled:
        return WhyItIsExempt(*queue);
      case Shield::kFence:
        return "some are outside the preemption.policy: fence on " + queue->path;
      case Shield::kRank:
        return WhyItIsOutranked(*queue, least_priority);
      case Shield::kGuarantee:
        return fmt::format("{} keeps what is within its guarantee of {}", queue->path,
                           rest_.Describe(queue->guaranteed));
      case Shield::kOutsideFullQueue:
        return fmt::format("some are outside {}, which is at its max", queue->path);
    }
    return "";
  }

  const Rest& rest_;
  PodId asker_;
  const PromisedQueue& leaf_;
  const Resources& request_;
  const PromisedQueue* full_;
  // What each queue has lost to the victims so far, in this attempt.
  std::map<const PromisedQueue*, Resources> taken_;
  // Each shield comes with the lowest priority among the pods that it protects.
  std::map<Protection, std::int32_t> met_;
};

std::string WhyADaemonHasNotPreempted(const Rest& rest, PodId pod) {
  if (Usage::AsItIs(rest.replay).FullQueue(pod) != nullptr)
    return "A DaemonSet pod does not preempt while its queue is at its max";
  Resources capacity;
  for (const NodeId node : rest.roster().nodes().ids()) {
    if (rest.cluster.nodes[node].exists) capacity += rest.roster().Spec(node).capacity;
  }
  const PromisedQueue* root = rest.replay.LeafOf(pod);
  while (root->parent != nullptr) root = root->parent;
  if (!ExcessOnNode(rest.replay[*root].placed, rest.roster().Request(pod), capacity).empty())
    return "A DaemonSet pod does not preempt while the cluster as a whole has no room for it";
  return "Too few pods on its node may be evicted for it: it spares higher priorities, DaemonSets and the pods of "
         "other schedulers";
}

// The rest of the sentence "It is within the guarantee of QUEUE, ...".
std::string WhyItHasNoVictims(const Rest& rest, PodId pod, std::span<const NodeId> nodes) {
  VictimSurvey survey(rest, pod);
  if (!survey.CanMakeHeadroom()) return "but it " + survey.DescribeProtections();
  NodeId reserved;
  for (const NodeId node : nodes) {
    if (!survey.CanMakeRoomOn(node)) continue;
    const std::vector<PodId>& holders = rest.books.core_nodes[node].reservations;
    if (!holders.empty() && std::ranges::count(holders, pod) == 0) {
      reserved = node;
      continue;
    }
    const Duration delay = rest.replay.LeafOf(pod)->settings.preemption_delay;
    if (rest.at - rest.cluster.pods[pod].created <= delay)
      return fmt::format("and may preempt once it has waited {}", FormatDuration(delay));
    return "and the scheduler has found no victims for it yet";
  }
  if (!reserved) return "but it " + survey.DescribeProtections();
  return fmt::format("but the scheduler does not preempt on a reserved node, as {} is for {}",
                     rest.roster().Name(reserved), rest.roster().Names(rest.books.core_nodes[reserved].reservations));
}

}  // namespace

std::string WhyItHasNotPreempted(const Rest& rest, PodId pod, std::span<const NodeId> nodes) {
  const PodSpec& spec = rest.roster().Spec(pod);
  const PromisedQueue& leaf = *rest.replay.LeafOf(pod);
  if (spec.daemon) return WhyADaemonHasNotPreempted(rest, pod);
  if (!rest.replay.config().preemption_enabled)
    return "It can never preempt, since the partition has preemption disabled (preemption.enabled: false)";
  if (!spec.may_preempt) return "It can never preempt, since its preemptionPolicy is Never";
  if (leaf.settings.preemption_policy == PreemptionPolicy::kFence)
    return fmt::format("It can never preempt, since preemption.policy: fence on {} keeps it inside its own queue",
                       leaf.path);
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (queue.guaranteed.empty()) continue;
    if (!Excess({}, spec.request, queue.guaranteed).empty())
      return fmt::format("It can never preempt, since it alone would take {} above its guarantee of {}", queue.path,
                         rest.Describe(queue.guaranteed));
    if (!Excess(Usage::OnceSettled(rest.replay).Of(queue), spec.request, queue.guaranteed).empty())
      return fmt::format("It may not preempt, since it would take {} above its guarantee of {}", queue.path,
                         rest.Describe(queue.guaranteed));
    return fmt::format("It is within the guarantee of {}, {}", queue.path, WhyItHasNoVictims(rest, pod, nodes));
  }
  return "It can never preempt, since no queue on its path has a guarantee (YUNIKORN-1951)";
}

}  // namespace ykchaos
