#include "harness/stage/stage.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace ykchaos {

Stage::Stage(Run& run, Cluster& cluster)
    : run_(run),
      cluster_(cluster),
      kubelets_(run, cluster),
      controllers_(run, cluster),
      director_(run, cluster, kubelets_, controllers_),
      rest_(run),
      budget_(RestBudget(run.scenario)) {
  run.observer = [this](const Event& event) { Observe(event); };
}

void Stage::SetUpCluster() {
  cluster_.WriteConfig(0);
  for (const NodeGroup& group : run_.scenario.nodes) {
    for (int i = 0; i < group.count; ++i) cluster_.CreateNode(run_.roster().FindNode(group.NodeName(i)));
  }
}

void Stage::Start() {
  director_.Start();
  Resume();
}

void Stage::Resume() {
  if (IsOutOfTime()) {
    ending_ = Ending::kOutOfTime;
    return;
  }
  ending_.reset();
  run_.loop.After(1s, [this] { CheckForRest(); });
}

void Stage::Observe(const Event& event) {
  kubelets_.Observe(event);
  controllers_.Observe(event);
  director_.Observe(event);
  rest_.Observe(event);
  if (rest_.IsStorm()) ending_ = Ending::kStorm;
  if (event.kind == EventKind::kSchedulerBroke && event.As<Breakdown>() != Breakdown::kDataRace) {
    ending_ = Ending::kBreakdown;
  }
}

bool Stage::IsOutOfTime() const {
  return run_.now() > std::max(last_outside_work_, director_.last_step_at()) + budget_;
}

void Stage::CheckForRest() {
  const Time now = run_.now();
  if (director_.IsBusy()) last_outside_work_ = now;
  const Time earliest = std::max(director_.last_step_at() + run_.scenario.settle, rest_.QuietAt());
  if (now >= earliest && !director_.IsBusy() && !kubelets_.IsBusy() && !controllers_.IsBusy() && !cluster_.IsBusy()) {
    ending_ = Ending::kAtRest;
  } else if (IsOutOfTime()) {
    ending_ = Ending::kOutOfTime;
  } else {
    run_.loop.At(now < earliest ? earliest : now + 1s, [this] { CheckForRest(); });
  }
}

Recording Stage::Wrap(std::optional<SchedulerBooks> books) {
  const Ending ending = ending_.value_or(Ending::kOutOfTime);
  // A placeholder whose create failed has an id, and never existed.
  for (const PodId pod : run_.roster().pods().ids()) run_.cluster.pods.Ensure(pod);
  std::vector<std::string> omissions = Omissions();
  return {std::move(run_.history),
          {run_.now(), ending == Ending::kAtRest, std::move(run_.cluster), std::move(books)},
          ending,
          std::move(omissions),
          "",
          run_.probes};
}

std::vector<std::string> Stage::Omissions() const {
  std::vector<std::string> omissions = director_.StepsWithoutEffect();
  const std::vector<FaultSpec>& faults = run_.scenario.faults;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    if (run_.faults.TimesFired(i) > 0) continue;
    omissions.push_back(fmt::format("fault {} ({} on {}) never fired", i + 1, faults[i].Describe(), faults[i].objects));
  }
  return omissions;
}

}  // namespace ykchaos
