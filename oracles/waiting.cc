#include "oracles/waiting.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "oracles/fit.h"

namespace ykchaos {
namespace {

// The lowest maxapplications that applies to this submitter in the queue, or 0 if none does.
std::uint64_t MostApplications(const PromisedQueue& queue, const Submitter& submitter) {
  std::uint64_t most = queue.max_applications;
  for (const Limit* limit : {FindUserLimit(queue.limits, submitter.user),
                             FindGroupLimit(queue.limits, FirstLimitedGroup(queue.limits, submitter))}) {
    if (limit == nullptr || limit->max_applications == 0) continue;
    most = most == 0 ? limit->max_applications : std::min(most, limit->max_applications);
  }
  return most;
}

}  // namespace

bool WaitsForItsGang(const Rest& rest, PodId pod) {
  const PodSpec& spec = rest.roster().Spec(pod);
  if (!IsMember(spec)) return false;
  return std::ranges::any_of(PlaceholdersOf(rest, rest.roster().AppOf(pod)), [&](PodId placeholder) {
    return rest.roster().Spec(placeholder).task_group == spec.task_group;
  });
}

// This counts other users' applications against a user's limit too. It may therefore miss a violation, but it raises
// no false alarm.
bool MayBeHeldByApplicationLimit(const Rest& rest, PodId pod) {
  const CoreApp* app = rest.FindApp(rest.roster().AppOf(pod));
  if (app == nullptr || app->state != AppState::kAccepted) return false;
  for (const PromisedQueue& queue : PathOf{*rest.replay.LeafOf(pod)}) {
    const std::uint64_t most = MostApplications(queue, rest.replay.SubmitterOf(pod));
    if (most == 0) continue;
    const auto active = std::ranges::count_if(rest.books.apps, [&](const CoreApp& other) {
      const AppTrace& trace = rest.replay[other.id];
      return &other != app && (trace.begun || other.state == AppState::kRunning) && trace.leaf != nullptr &&
             queue.Holds(*trace.leaf);
    });
    if (std::cmp_greater_equal(active, most)) return true;
  }
  return false;
}

const CoreApp* Rest::FindApp(AppId app) const {
  const auto found = std::ranges::lower_bound(books.apps, app, {}, &CoreApp::id);
  return found != books.apps.end() && found->id == app ? &*found : nullptr;
}

bool IsFreeToRun(const Rest& rest, PodId pod) {
  const CorePod& ask = rest.books.core_pods[pod];
  const PromisedQueue* leaf = rest.replay.LeafOf(pod);
  return ask.pending && !ask.triggered && rest.cluster.pods[pod].Waits() && leaf != nullptr &&
         leaf->settings.backoff_threshold == 0 && !WaitsForItsGang(rest, pod) &&
         !MayBeHeldByApplicationLimit(rest, pod) && BrokenUserLimit(rest.replay, pod).empty();
}

bool IsOpenTo(const Rest& rest, PodId pod, NodeId node) {
  return rest.cluster.nodes[node].exists && !rest.cluster.nodes[node].cordoned && rest.roster().MayRunOn(pod, node);
}

std::vector<PodId> PlaceholdersOf(const Rest& rest, AppId app) {
  std::vector<PodId> placeholders;
  std::ranges::copy_if(rest.replay[app].pods, std::back_inserter(placeholders), [&](PodId pod) {
    return rest.roster().Spec(pod).placeholder && rest.cluster.pods[pod].IsLive();
  });
  return placeholders;
}

}  // namespace ykchaos
