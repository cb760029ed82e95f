#include "harness/stage/dependencies.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

namespace ykchaos {

Dependencies::Dependencies(const Run& run, Workloads& workloads) : run_(run), workloads_(workloads) {
  for (const Step& step : run.scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    for (const std::string& name : submit->needs) dependants_[name].push_back(submit);
    if (!submit->ends_with.empty()) dependants_[submit->ends_with].push_back(submit);
  }
  workloads.on_change = [this](const Submit& changed) { Review(changed); };
}

void Dependencies::Take(const Submit& submit) {
  if (submit.series.empty()) {
    due_.insert(&submit);
    StartIfReady(submit);
    return;
  }
  Series& series = series_[submit.series];
  if (submit.replaces && series.current != nullptr) workloads_.End(std::exchange(series.current, nullptr)->pod.name);
  series.waiting = &submit;
  series.waiting_since = run_.now();
  MoveOn(series);
}

void Dependencies::MoveOn(Series& series) {
  if (series.waiting == nullptr || (series.current != nullptr && !workloads_.HasFinished(series.current->pod.name)))
    return;
  const Submit& next = *std::exchange(series.waiting, nullptr);
  if (next.count == 0 || run_.now() - series.waiting_since > next.start_within.value_or(kNever)) return;
  series.current = &next;
  due_.insert(&next);
  StartIfReady(next);
}

void Dependencies::StartIfReady(const Submit& submit) {
  const auto runs = [&](const std::string& name) { return workloads_.RunsWhole(name); };
  if (!due_.contains(&submit) || !std::ranges::all_of(submit.needs, runs)) return;
  due_.erase(&submit);
  workloads_.Start(submit.pod.name);
}

void Dependencies::Review(const Submit& changed) {
  if (!changed.series.empty()) MoveOn(series_[changed.series]);
  const auto dependants = dependants_.find(changed.pod.name);
  if (dependants == dependants_.end()) return;
  const bool has_finished = workloads_.HasFinished(changed.pod.name);
  for (const Submit* dependant : dependants->second) {
    if (has_finished && dependant->ends_with == changed.pod.name) workloads_.End(dependant->pod.name);
    StartIfReady(*dependant);
  }
}

}  // namespace ykchaos
