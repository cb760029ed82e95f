// Why a pod waits: its gang, a limit, a queue's max or the nodes.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/explain.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"
#include "oracles/witness.h"

namespace ykchaos {
namespace {

// The names of nodes, by what is wrong with them.
using ClosedNodes = std::map<std::string, std::vector<std::string>>;

// The nodes of the cluster, as one pod finds them.
struct NodeSurvey {
  std::size_t existing = 0;
  // By its node and its selector.
  std::size_t selected = 0;
  TypeSet offered;
  // These three have only selected nodes that are large enough.
  std::vector<NodeId> open;
  ClosedNodes closed;
  ClosedNodes closed_with_room;
};

bool HasLabel(const NamedNode& node, const Labels::value_type& label) {
  const std::string* value = node.Label(label.first);
  return value != nullptr && *value == label.second;
}

std::string WhyNodeIsClosed(const Rest& rest, const Usage& usage, PodId pod, NodeId node) {
  const PodSpec& spec = rest.roster().Spec(pod);
  // The core does not look at a cordon when it tries a required node.
  if (rest.cluster.nodes[node].cordoned && !spec.daemon) return "cordoned";
  const Taint* taint = FirstUntolerated(rest.roster().Spec(node).taints, spec.tolerations);
  if (taint == nullptr) {
    const std::optional<Barrier> barrier = usage.BarrierOn(pod, node);
    return barrier ? fmt::format("closed to it by {}", kBarriers[*barrier]) : "";
  }
  const bool is_down = taint->key == "node.kubernetes.io/unreachable" || taint->key == "node.kubernetes.io/not-ready";
  return fmt::format("{} the taint {}", is_down ? "down, with" : "closed to it by", taint->Text());
}

NodeSurvey SurveyNodes(const Rest& rest, PodId pod) {
  const Roster& roster = rest.roster();
  const PodSpec& spec = roster.Spec(pod);
  const Usage usage = Usage::AsItIs(rest.replay);
  NodeSurvey survey;
  for (const NodeId node : roster.nodes().ids()) {
    if (!rest.cluster.nodes[node].exists) continue;
    ++survey.existing;
    const NodeSpec& node_spec = roster.Spec(node);
    if (!Selects(spec, roster.Named(node))) continue;
    ++survey.selected;
    survey.offered = survey.offered | node_spec.capacity.PositiveTypes();
    if (!spec.request.FitsStrict(node_spec.capacity)) continue;
    const std::string closure = WhyNodeIsClosed(rest, usage, pod, node);
    if (closure.empty()) {
      survey.open.push_back(node);
      continue;
    }
    survey.closed[closure].push_back(roster.Name(node));
    if (usage.NodeHasRoom(pod, node)) survey.closed_with_room[closure].push_back(roster.Name(node));
  }
  return survey;
}

std::string DescribeClosed(const ClosedNodes& closed) {
  std::vector<std::string> parts;
  for (const auto& [closure, names] : closed)
    parts.push_back(fmt::format("{} {} {}", JoinSome(names, 3), names.size() == 1 ? "is" : "are", closure));
  return JoinSome(parts, 4);
}

std::string WhyItSelectsNoNode(const Rest& rest, const PodSpec& spec) {
  const Roster& roster = rest.roster();
  if (!spec.node.empty()) {
    const NodeId own = roster.FindNode(spec.node);
    return fmt::format("its node {} {}", spec.node,
                       own && rest.cluster.nodes[own].exists ? "does not match its selector" : "is not in the cluster");
  }
  for (const auto& label : spec.selector) {
    bool is_on_a_node = false;
    for (const NodeId node : roster.nodes().ids())
      is_on_a_node = is_on_a_node || (rest.cluster.nodes[node].exists && HasLabel(roster.Named(node), label));
    if (is_on_a_node) continue;
    if (label.first.starts_with(kAffinityLabel)) return "no node matches its required node affinity";
    return fmt::format("no node has the label {}={} of its nodeSelector", label.first, label.second);
  }
  if (spec.selector.empty()) return "no node matches its required node affinity";
  return "no one node matches all that its nodeSelector and node affinity ask for";
}

std::string WhyNoNodeCouldTakeIt(const Rest& rest, const PodSpec& spec, const NodeSurvey& survey) {
  if (survey.existing == 0) return "the cluster has no nodes";
  if (!survey.closed.empty()) return "no node that it could run on will take it: " + DescribeClosed(survey.closed);
  constexpr const char* kNeverFits = ". It can never be placed on today's nodes";
  if (survey.selected == 0) return WhyItSelectsNoNode(rest, spec) + kNeverFits;
  const char* which = survey.selected == survey.existing ? "no node" : "no node that it selects";
  for (const ResourceType type : spec.request.PositiveTypes()) {
    if (!survey.offered.Has(type))
      return fmt::format("{} has any {}{}", which, rest.roster().types().KubernetesName(type), kNeverFits);
  }
  return fmt::format("{} is large enough for {}{}", which, rest.Describe(spec.request), kNeverFits);
}

// A type that is limited to 0 is named too.
std::string DescribeLimitOn(const Rest& rest, const Resources& limit, const Resources& excess) {
  std::vector<std::string> parts;
  for (const ResourceType type : excess.types()) {
    parts.push_back(limit[type] == 0 ? rest.roster().types().KubernetesName(type) + " 0"
                                     : rest.Describe({{type, limit[type]}}));
  }
  return Join(parts);
}

std::string WhyItIsTooLargeForALimit(const Rest& rest, PodId pod) {
  const Resources& request = rest.roster().Request(pod);
  const Submitter& submitter = rest.replay.SubmitterOf(pod);
  std::string found;
  const auto check = [&](const Resources& limit, const std::string& setting) {
    const Resources excess = Excess({}, request, limit);
    if (!found.empty() || excess.empty()) return;
    found = fmt::format("it can never fit: it asks for {}, and {} is {}", rest.Describe(request), setting,
                        DescribeLimitOn(rest, limit, excess));
  };
  const std::string group = LimitedGroupOf(rest.replay, pod);
  for (const PromisedQueue& queue : PathOf{*rest.replay.LeafOf(pod)}) {
    check(queue.max, "the max of " + queue.path);
    if (const Limit* limit = FindUserLimit(queue.limits, submitter.user))
      check(limit->max, fmt::format("the maxresources of user {} in {}", submitter.user, queue.path));
    if (const Limit* limit = FindGroupLimit(queue.limits, group))
      check(limit->max, fmt::format("the maxresources of group {} in {}", group, queue.path));
  }
  return found;
}

std::string WhyItsApplicationWaits(const Rest& rest, PodId pod) {
  const CoreApp* app = rest.FindApp(rest.roster().AppOf(pod));
  if (app == nullptr || app->state != AppState::kAccepted || rest.replay[app->id].begun) return "";
  const Submitter& submitter = rest.replay.SubmitterOf(pod);
  const std::string group = LimitedGroupOf(rest.replay, pod);
  for (const PromisedQueue& queue : PathOf{*rest.replay.LeafOf(pod)}) {
    std::string reached;
    const auto check = [&](std::uint64_t most, const std::string& whose, const auto& counts) {
      if (most == 0 || !reached.empty()) return;
      const auto running = std::ranges::count_if(rest.books.apps, [&](const CoreApp& other) {
        const AppTrace& trace = rest.replay[other.id];
        return (other.state == AppState::kRunning || (trace.begun && other.state == AppState::kAccepted)) &&
               trace.leaf != nullptr && queue.Holds(*trace.leaf) && !trace.pods.empty() && counts(trace.pods[0]);
      });
      if (std::cmp_greater_equal(running, most))
        reached = fmt::format("maxapplications: {} {}in {}", most, whose, queue.path);
    };
    check(queue.max_applications, "", [](PodId) { return true; });
    if (const Limit* limit = FindUserLimit(queue.limits, submitter.user))
      check(limit->max_applications, fmt::format("for user {} ", submitter.user),
            [&](PodId other) { return rest.replay.SubmitterOf(other).user == submitter.user; });
    if (const Limit* limit = FindGroupLimit(queue.limits, group))
      check(limit->max_applications, fmt::format("for group {} ", group),
            [&](PodId other) { return LimitedGroupOf(rest.replay, other) == group; });
    if (!reached.empty()) return "its application waits for another to end, because of " + reached;
  }
  return "";
}

std::string WhyThereIsNoRoom(const Rest& rest, PodId pod, const NodeSurvey& survey) {
  const Roster& roster = rest.roster();
  const Usage usage = Usage::AsItIs(rest.replay);
  if (const PromisedQueue* full = usage.FullQueue(pod)) {
    return fmt::format("it would take {} above its max of {}. {}", full->path,
                       DescribeLimitOn(rest, full->max, Excess(usage.Of(*full), roster.Request(pod), full->max)),
                       WhyItHasNotPreempted(rest, pod, survey.open));
  }
  NodeId reserved;
  for (const NodeId node : survey.open) {
    if (!usage.NodeHasRoom(pod, node)) continue;
    const std::vector<PodId>& holders = rest.books.core_nodes[node].reservations;
    if (!holders.empty() && std::ranges::count(holders, pod) == 0) {
      reserved = node;
      continue;
    }
    const PromisedQueue& leaf = *rest.replay.LeafOf(pod);
    const std::string backoff =
        leaf.settings.backoff_threshold == 0
            ? ""
            : fmt::format("its application may be backing off, by application.unschedasks.backoff in {}. ", leaf.path);
    return fmt::format("{}{}{}", backoff, roster.Name(node), kNotPlacedYet);
  }
  const std::string preemption = WhyItHasNotPreempted(rest, pod, survey.open);
  if (reserved)
    return fmt::format("{} has room for it, but is reserved for {}. {}", roster.Name(reserved),
                       roster.Names(rest.books.core_nodes[reserved].reservations), preemption);
  const bool may_use_all = survey.selected == survey.existing && survey.closed_with_room.empty();
  return fmt::format(
      "no node {}has {} free{}. {}", may_use_all ? "" : "that it may use ", rest.Describe(roster.Request(pod)),
      survey.closed_with_room.empty() ? "" : " (" + DescribeClosed(survey.closed_with_room) + ")", preemption);
}

std::string WhyItWaitsAfterPreempting(const Rest& rest, PodId pod) {
  const NodeId node = rest.replay[pod].promised_node;
  if (!node || std::ranges::none_of(rest.replay[node].placed, [&](PodId other) { return rest.replay[other].marked; }))
    return "it has preempted once and still has no room, and an ask never preempts twice";
  const std::string closure = WhyNodeIsClosed(rest, Usage::OnceSettled(rest.replay), pod, node);
  return fmt::format("it has preempted, and waits for its victims on {} to go{}", rest.roster().Name(node),
                     closure.empty() ? "" : ". That node is now " + closure);
}

}  // namespace

WaitExplainer::WaitExplainer(const Rest& rest) : rest_(rest) {
  for (const CoreNode& node : rest.books.core_nodes)
    reserving_.insert(node.reservations.begin(), node.reservations.end());
}

WaitReason WaitExplainer::Why(PodId pod) {
  using enum WaitCause;
  const CorePod& ask = rest_.books.core_pods[pod];
  const Roster& roster = rest_.roster();
  if (ask.allocated_on)
    return {kBind,
            fmt::format("the core has placed it on {}, and it has not been bound", roster.Name(ask.allocated_on))};
  if (WaitsForItsGang(rest_, pod))
    return {kGang, "its gang holds it back until every placeholder is placed and it can take the place of one"};
  if (ask.pending && rest_.replay.LeafOf(pod) != nullptr) {
    if (ask.triggered) return {kVictims, WhyItWaitsAfterPreempting(rest_, pod)};
    WaitReason reason = WhyItsAskWaits(pod);
    reason.is_starved = IsStarved(pod, reason);
    return reason;
  }
  if (!roster.Spec(pod).placeholder && !PlaceholdersOf(rest_, roster.AppOf(pod)).empty())
    return {kGang, "its application is a gang, whose pods are all held back until every placeholder is placed"};
  return {kNoAsk, std::string(kHasNoAsk)};
}

// A pod that has chosen never to preempt is meant to wait for room.
bool WaitExplainer::IsStarved(PodId pod, const WaitReason& reason) const {
  const bool is_for_good =
      reason.cause == WaitCause::kTooLargeForLimit || reason.cause == WaitCause::kNoSuchNode ||
      (rest_.roster().Spec(pod).may_preempt && reason.text.find(" can never preempt") != std::string::npos);
  return is_for_good && GuaranteeWithRoomFor(rest_.replay, pod) != nullptr;
}

WaitReason WaitExplainer::WhyItsAskWaits(PodId pod) {
  using enum WaitCause;
  if (std::string too_large = WhyItIsTooLargeForALimit(rest_, pod); !too_large.empty())
    return {kTooLargeForLimit, std::move(too_large)};
  const WaitReason& obstacle = ObstacleOf(pod);
  // These would keep the pod waiting even if the cluster were empty.
  if (obstacle.cause == kNoSuchNode || obstacle.cause == kNodesClosed) return obstacle;
  const auto [known, is_new_group] = limits_.try_emplace(rest_.roster().pods()[pod].group);
  WaitReason& limit = known->second;
  if (is_new_group) limit = {kApplicationLimit, WhyItsApplicationWaits(rest_, pod)};
  if (is_new_group && limit.text.empty()) limit = {kUserLimit, BrokenUserLimit(rest_.replay, pod)};
  return limit.text.empty() ? obstacle : limit;
}

const WaitReason& WaitExplainer::ObstacleOf(PodId pod) {
  using enum WaitCause;
  const PodSpec& spec = rest_.roster().Spec(pod);
  const PromisedQueue* leaf = rest_.replay.LeafOf(pod);
  const bool is_delay_over = rest_.at - rest_.cluster.pods[pod].created > leaf->settings.preemption_delay;
  const auto [known, is_new_kind] =
      obstacles_.try_emplace({leaf, spec.priority, rest_.Describe(spec.request), spec.NodeConstraints(), spec.daemon,
                              spec.may_preempt, is_delay_over, reserving_.contains(pod) ? pod : PodId()});
  WaitReason& obstacle = known->second;
  if (!is_new_kind) return obstacle;
  const NodeSurvey survey = SurveyNodes(rest_, pod);
  if (survey.open.empty()) {
    const bool may_open = survey.existing == 0 || !survey.closed.empty();
    obstacle = {may_open ? kNodesClosed : kNoSuchNode, WhyNoNodeCouldTakeIt(rest_, spec, survey)};
  } else {
    const bool is_at_max = Usage::AsItIs(rest_.replay).FullQueue(pod) != nullptr;
    obstacle = {is_at_max ? kQueueMax : kNoRoom, WhyThereIsNoRoom(rest_, pod, survey)};
  }
  return obstacle;
}

}  // namespace ykchaos
