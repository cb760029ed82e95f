#include "harness/operator/audit/merge_applications.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

bool CountsApplications(const PromisedQueue& leaf) {
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (queue.max_applications > 0) return true;
    if (std::ranges::any_of(queue.limits, [](const Limit& limit) { return limit.max_applications > 0; })) return true;
  }
  return false;
}

auto KindOf(Time at, const PodSpec& pod, const ResourceTypes& types) {
  // A copy, since the key outlives the pod.
  const auto constraints =
      std::apply([](const auto&... fields) { return std::tuple(fields...); }, pod.NodeConstraints());
  return std::tuple(at, pod.queue, pod.submitter.user, pod.submitter.groups, pod.submitter.name_space,
                    types.Describe(pod.request), pod.priority, pod.preemptible, pod.may_preempt, constraints,
                    pod.daemon, pod.foreign, pod.is_static, pod.recreate, pod.controller);
}

}  // namespace

std::size_t MergeAlikeApplications(Scenario& scenario) {
  std::map<std::string, int> submits_of_app;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) ++submits_of_app[submit->pod.app];
  PromisedQueues queues;
  queues.Write(*scenario.queues->DefaultPartition());
  const auto may_merge = [&](const PodSpec& pod) {
    return submits_of_app[pod.app] == 1 && !pod.gang &&
           (!pod.queue.starts_with("root.") || !CountsApplications(queues.Leaf(pod.queue)));
  };

  std::vector<Step> kept;
  std::map<decltype(KindOf({}, {}, scenario.types)), std::size_t> first_of_kind;
  for (Step& step : scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit != nullptr && may_merge(submit->pod)) {
      const auto [first, is_new] = first_of_kind.try_emplace(KindOf(step.at, submit->pod, scenario.types), kept.size());
      if (!is_new) {
        Submit& merged = std::get<Submit>(kept[first->second].action);
        merged.count += submit->count;
        merged.running.insert(merged.running.end(), submit->running.begin(), submit->running.end());
        continue;
      }
    }
    kept.push_back(std::move(step));
  }
  const std::size_t merged = scenario.steps.size() - kept.size();
  scenario.steps = std::move(kept);
  return merged;
}

}  // namespace ykchaos
