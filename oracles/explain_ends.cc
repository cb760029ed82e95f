// Why each pod is pending, or has failed, when a run ends.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "oracles/explain.h"
#include "oracles/placement_policy.h"
#include "oracles/waiting.h"
#include "oracles/without_books.h"

namespace ykchaos {
namespace {

std::string WhyItsApplicationWasRejected(const Replay& replay, PodId pod) {
  const PodSpec& spec = replay.roster().Spec(pod);
  const std::string objections = WhyNoRulePlacesIt(replay.config(), spec.queue, spec.submitter);
  if (!objections.empty()) return "its application was rejected: " + objections;
  if (!spec.gang) return "its application was rejected";
  return fmt::format(
      "its application was rejected: a gang must fit the max of its queues with all its placeholders ({}), and can "
      "never run in a queue with application.sort.policy: fair",
      replay.roster().types().Describe(spec.gang->Total()));
}

std::string WhyItFailed(const Replay& replay, const Event& failure) {
  const NodeId node = replay.cluster().pods[failure.pod].node;
  const std::string node_name = node ? replay.roster().Name(node) : "its node";
  switch (failure.As<FailReason>()) {
    case FailReason::kApplicationRejected:
      return WhyItsApplicationWasRejected(replay, failure.pod);
    case FailReason::kGangTimeout:
      return "its Hard gang timed out before every placeholder was placed";
    case FailReason::kOutOfRoom:
      return fmt::format("the kubelet of {} had no room for it", node_name);
    case FailReason::kHostPortTaken:
      return fmt::format("its host port was taken on {}", node_name);
    case FailReason::kContainerError:
      return "a step of the scenario made its container fail";
    case FailReason::kUnknown:
      break;
  }
  return "it was failed, and no reason was given";
}

class EndExplainer {
 public:
  EndExplainer(const Replay& replay, const Snapshot& snapshot)
      : is_broken_(!snapshot.scheduler && !snapshot.at_rest),
        made_up_(snapshot.scheduler ? std::nullopt : std::optional(BooksFromEvents(replay.history()))),
        rest_{replay, snapshot.at, snapshot.cluster, snapshot.scheduler ? *snapshot.scheduler : *made_up_},
        waits_(rest_) {}

  std::string WhyItIsPending(PodId pod) {
    if (const NodeId node = rest_.cluster.pods[pod].node)
      return fmt::format("it is bound to {}, whose kubelet has not started it", rest_.roster().Name(node));
    if (rest_.roster().Spec(pod).foreign) return "it belongs to another scheduler";
    if (is_broken_) return "the scheduler had stopped";
    const WaitReason reason = waits_.Why(pod);
    return reason.cause == WaitCause::kGang ? reason.text + WhyItsGangWaits(rest_.roster().AppOf(pod)) : reason.text;
  }

 private:
  const std::string& WhyItsGangWaits(AppId app) {
    const auto [known, is_new] = gangs_.try_emplace(app);
    if (!is_new) return known->second;
    const std::vector<PodId> placeholders = PlaceholdersOf(rest_, app);
    const auto waiting = std::ranges::find_if(placeholders, [&](PodId pod) { return rest_.cluster.pods[pod].Waits(); });
    if (waiting != placeholders.end()) known->second = ". A placeholder waits because " + waits_.Why(*waiting).text;
    return known->second;
  }

  bool is_broken_;
  std::optional<SchedulerBooks> made_up_;
  Rest rest_;
  WaitExplainer waits_;
  std::map<AppId, std::string> gangs_;
};

}  // namespace

std::vector<std::pair<PodId, std::string>> ExplainEnds(const Replay& replay, const Snapshot& snapshot) {
  std::vector<std::pair<PodId, std::string>> reasons;
  EndExplainer explainer(replay, snapshot);
  for (const PodId pod : snapshot.cluster.pods.ids()) {
    if (snapshot.cluster.pods[pod].state == PodState::kPending)
      reasons.emplace_back(pod, explainer.WhyItIsPending(pod));
  }
  for (const Event& event : replay.history().events) {
    if (event.kind == EventKind::kPodFailed && snapshot.cluster.pods[event.pod].state == PodState::kFailed)
      reasons.emplace_back(event.pod, WhyItFailed(replay, event));
  }
  return reasons;
}

}  // namespace ykchaos
