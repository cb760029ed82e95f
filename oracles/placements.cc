// P3, as it happens: no placement takes a node over capacity, a queue over its max or a user over a limit.
#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// The pods on a node, split by whether the scheduler could know of them when it chose the node.
struct Residents {
  std::vector<PodId> pods;
  Resources all;
  Resources known;
};

template <typename Counts>
Residents ResidentsOf(const Replay& replay, NodeId node, Time chosen, const Counts& counts) {
  Residents residents;
  for (const PodId pod : replay[node].placed) {
    if (!counts(pod)) continue;
    const Resources& request = replay.roster().Request(pod);
    residents.pods.push_back(pod);
    residents.all += request;
    const bool is_news =
        replay.roster().Spec(pod).foreign && replay[pod].delivered + replay.history().unseen_lag > chosen;
    if (!is_news) residents.known += request;
  }
  return residents;
}

// When the scheduler chose the node, at the earliest. A member's is chosen before its placeholder is deleted.
Time EarliestChoice(const Replay& replay, PodId pod, Time placed) {
  return IsMember(replay.roster().Spec(pod)) ? replay.cluster().pods[pod].created : placed;
}

Violation Overfull(Rule rule, std::string_view verb, const Moment& moment, NodeId node, const Residents& residents) {
  const Roster& roster = moment.before.roster();
  const PodId pod = moment.event().pod;
  const Resources& capacity = roster.Spec(node).capacity;
  const Resources shortfall = ExcessOnNode(residents.all, roster.Request(pod), capacity);
  const Time chosen = EarliestChoice(moment.before, pod, std::min(moment.before[pod].chosen, moment.event().at));
  return {.rule = rule,
          .message = fmt::format("{} {} {}, which is short of {}", roster.Name(pod), verb, roster.Name(node),
                                 roster.types().Describe(shortfall)),
          .pods = {pod},
          .nodes = {node},
          .began = moment.event().at,
          .details = {fmt::format("{} has {}; {} take {}", roster.Name(node), roster.types().Describe(capacity),
                                  roster.Names(residents.pods), roster.types().Describe(residents.all))},
          .environment = ExcessOnNode(residents.known, roster.Request(pod), capacity).empty() ||
                         moment.before.news().HadRevision(chosen)};
}

// Whether the scheduler may have had other neighbours in view than those that count.
bool NeighboursAreInFlight(const Replay& replay, Barrier barrier, Time chosen) {
  // A pod that goes can break only these two.
  const bool minds_leavers = barrier == Barrier::kAffinity || barrier == Barrier::kSpread;
  if (replay.news().HadRevision(chosen) || replay.news().HadNodeChange(chosen) ||
      (minds_leavers && replay.PodChangeIsInFlight(chosen)))
    return true;
  for (const PodId pod : replay.roster().pods().ids()) {
    const PodTrace& trace = replay[pod];
    if (!trace.placed_on) continue;
    const ClusterPod& object = replay.cluster().pods[pod];
    const bool is_news = trace.chosen == kNever && trace.delivered > chosen - replay.history().unseen_lag;
    if (is_news || (minds_leavers && (!object.IsLive() || object.terminating))) return true;
  }
  return false;
}

void CheckSuitability(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  const std::optional<Barrier> barrier = Usage::AsItIs(replay).BarrierOn(event.pod, event.node);
  const bool may_run = roster.MayRunOn(event.pod, event.node);
  if (may_run && !barrier) return;
  const Time chosen = EarliestChoice(replay, event.pod, event.at);
  found.push_back(
      {.rule = Rule::kNodeUnsuitable,
       .message = fmt::format("{} is placed on {}, which is closed to it by {}", roster.Name(event.pod),
                              roster.Name(event.node),
                              may_run && barrier ? kBarriers[*barrier] : "its selector, node affinity or tolerations"),
       .pods = {event.pod},
       .nodes = {event.node},
       .began = event.at,
       .environment =
           may_run && barrier ? NeighboursAreInFlight(replay, *barrier, chosen) : replay.news().HadRevision(chosen)});
}

void CheckNode(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  if (Usage::AsItIs(moment.before).NodeHasRoom(event.pod, event.node)) return;
  const Residents residents = ResidentsOf(moment.before, event.node, event.at, [](PodId) { return true; });
  found.push_back(Overfull(Rule::kNodeOverCapacity, "is placed on", moment, event.node, residents));
}

// It counts the pods that really take up room, whether or not the core has them on its books.
template <typename Counts>
void CheckApplicationLimit(const Moment& moment, const PromisedQueue& queue, std::uint64_t most, const std::string& who,
                           const Counts& counts, Violations& found) {
  if (most == 0) return;
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  std::set<AppId> running;
  for (const PodId pod : roster.pods().ids()) {
    const PodTrace& trace = replay[pod];
    if (trace.placed_on && trace.leaf != nullptr && queue.Holds(*trace.leaf) && !roster.Spec(pod).placeholder &&
        counts(pod))
      running.insert(roster.AppOf(pod));
  }
  const AppId app = roster.AppOf(event.pod);
  if (running.size() < most || running.contains(app)) return;
  found.push_back(
      {.rule = Rule::kTooManyApplications,
       .message = fmt::format("{} starts although {}{} runs {} and has a maxapplications of {}", roster.Name(app),
                              who.empty() ? "" : who + " in ", queue.path, Plural(running.size(), "application"), most),
       .pods = {event.pod},
       .queues = {queue.path},
       .began = event.at,
       .environment = replay.ConfigIsInFlight(event.at)});
}

void CheckApplicationCount(const Moment& moment, Violations& found) {
  const Replay& replay = moment.before;
  const PodId pod = moment.event().pod;
  const AppTrace& app = replay[replay.roster().AppOf(pod)];
  if (app.begun || app.came_back) return;
  const std::string& user = replay.SubmitterOf(pod).user;
  const std::string group = LimitedGroupOf(replay, pod);
  const auto is_of_user = [&](PodId other) { return replay.SubmitterOf(other).user == user; };
  const auto is_of_group = [&](PodId other) { return LimitedGroupOf(replay, other) == group; };
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(pod)}) {
    CheckApplicationLimit(moment, queue, queue.max_applications, "", [](PodId) { return true; }, found);
    if (const Limit* limit = FindUserLimit(queue.limits, user))
      CheckApplicationLimit(moment, queue, limit->max_applications, "user " + user, is_of_user, found);
    if (const Limit* limit = FindGroupLimit(queue.limits, group))
      CheckApplicationLimit(moment, queue, limit->max_applications, "group " + group, is_of_group, found);
  }
}

void CheckQuotas(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  const Usage usage = Usage::AsItIs(replay);
  const bool is_in_flight = replay.ConfigIsInFlight(event.at) || replay.news().HadRevision(event.at);
  if (const PromisedQueue* queue = usage.FullQueue(event.pod)) {
    found.push_back(
        {.rule = Rule::kQueueOverMax,
         .message = fmt::format("placing {} takes {} to {}, above its max of {}", roster.Name(event.pod), queue->path,
                                roster.types().Describe(usage.Of(*queue) + roster.Request(event.pod)),
                                roster.types().Describe(queue->max)),
         .pods = {event.pod},
         .queues = {queue->path},
         .began = event.at,
         .environment = is_in_flight});
    std::vector<PodId> unbooked;
    for (const PodId pod : roster.pods().ids()) {
      const PodTrace& trace = replay[pod];
      if (trace.placed_on && !trace.booked && trace.leaf != nullptr && queue->Holds(*trace.leaf))
        unbooked.push_back(pod);
    }
    if (!unbooked.empty()) {
      found.back().details.push_back("running in the queue, and not on the core's books: " + roster.Names(unbooked));
      found.back().pods.push_back(unbooked.front());
    }
  }
  if (const std::string limit = BrokenUserLimit(replay, event.pod); !limit.empty()) {
    found.push_back({.rule = Rule::kUserOverLimit,
                     .message = fmt::format("{} is placed although {}", roster.Name(event.pod), limit),
                     .pods = {event.pod},
                     .began = event.at,
                     .environment = is_in_flight});
  }
}

}  // namespace

void CheckPlacement(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const PodSpec& spec = replay.roster().Spec(event.pod);
  const bool is_a_choice = event.detail == 0 && !spec.foreign;
  if (!is_a_choice || replay[event.pod].placed_on || !replay.cluster().pods[event.pod].IsLive()) return;
  CheckSuitability(moment, found);
  // A member that replaces its placeholder needs no new room. If other pods took the room meanwhile, the kubelet
  // refuses the member, which is reported as pod-refused.
  const Time placeholder_left = replay[replay.roster().AppOf(event.pod)].placeholder_left;
  if (IsMember(spec) && event.at <= placeholder_left + replay.history().unseen_lag) return;
  CheckNode(moment, found);
  if (replay.LeafOf(event.pod) == nullptr) return;
  CheckQuotas(moment, found);
  CheckApplicationCount(moment, found);
}

void CheckRefusal(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  if (event.As<FailReason>() != FailReason::kOutOfRoom || replay.roster().Spec(event.pod).IsCreatedOnNode()) return;
  const NodeId node = replay.cluster().pods[event.pod].node;
  const Time chosen = std::min(replay[event.pod].chosen, event.at);
  const Residents residents = ResidentsOf(
      replay, node, chosen, [&](PodId pod) { return replay.cluster().pods[pod].state == PodState::kRunning; });
  found.push_back(Overfull(Rule::kPodRefused, "is refused by the kubelet of", moment, node, residents));
}

}  // namespace ykchaos
