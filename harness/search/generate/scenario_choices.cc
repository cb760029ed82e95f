#include "harness/search/generate/scenario_choices.h"

#include <algorithm>
#include <vector>

#include "harness/search/generate/queue_generator.h"

namespace ykchaos {

Duration AnyWhile() { return 1s * OneOf({1, 2, 3, 5, 5, 10, 10, 20}); }

bool ScenarioChoices::HasGang() const {
  return std::ranges::any_of(ActionsOf<Submit>(scenario_),
                             [](const Submit* submit) { return submit->pod.gang.has_value(); });
}

std::string ScenarioChoices::AnyPods() const {
  if (HasGang() && Percent(45)) return Percent(75) ? "tg-*" : "tg-*-0";
  if (Percent(20)) return "*";
  const std::string name = AnySubmit().pod.name;
  return name + (Percent(75) ? "-*" : "-0");
}

void ScenarioChoices::SendToAnyQueue(PodSpec& pod) const {
  if (tree_ != nullptr) {
    const Entrance& entrance = AnyOf(tree_->entrances);
    pod.queue = entrance.queue;
    pod.submitter = entrance.submitter;
    return;
  }
  const std::vector<std::string> leaves = LeafPaths(**OneOf(ConfigsOf(scenario_)));
  pod.queue = leaves.empty() || Percent(6) ? "root.missing" : OneOf(leaves);
  if (Percent(15)) pod.submitter = {"ann", {"staff"}};
}

std::string ScenarioChoices::NewName(const std::string& stem) const {
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem : stem + std::to_string(number);
    if (std::ranges::none_of(
            ActionsOf<Submit>(scenario_),
            [&](const Submit* submit) { return submit->pod.name == name || submit->pod.app == name; }) &&
        std::ranges::none_of(scenario_.AllNodeGroups(),
                             [&](const NodeGroup* group) { return group->node.name == name; })) {
      return name;
    }
  }
}

Time ScenarioChoices::AnyTime() const {
  Time time = AnyOf(scenario_.steps).at;
  time += 1s * Between(-1, 9);
  if (Percent(15)) time += 100ms * Between(1, 9);
  // YuniKorn's own timers: the default preemption delay and the end of an idle application, and a stale reservation.
  if (Percent(tree_ != nullptr ? 40 : 6)) time += 30s;
  if (Between(0, 999) == 0) time += 2h;
  return std::clamp<Time>(time, 0s, 3h);
}

FailPoint ScenarioChoices::AnyCall() const {
  if (HasGang() && Percent(25)) return FailPoint::kCreate;
  return Percent(55) ? FailPoint::kDelete : FailPoint::kBind;
}

void ScenarioChoices::Schedule(Step& step) const {
  if (Percent(70)) {
    step.at = AnyTime();
    step.after.reset();
    return;
  }
  step.at = 0s;
  step.after = {.call = AnyCall(), .pods = Percent(70) ? "*" : AnyPods(), .delay = 1s * OneOf({0, 0, 1, 1, 3, 5, 10})};
}

}  // namespace ykchaos
