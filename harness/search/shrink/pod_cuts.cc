#include <cstdint>
#include <set>
#include <string>
#include <variant>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

TaskGroup& OwnGroup(const PodSpec& pod, Gang& gang) { return gang.groups[gang.FindGroup(pod.task_group)]; }

// Globs follow the name, and so does an application that was named after it.
void Rename(Scenario& scenario, const std::string& from, const std::string& to) {
  const auto follow = [&](std::string& glob) {
    if (glob.starts_with(from + "-")) glob.replace(0, from.size(), to);
  };
  for (Step& step : scenario.steps) {
    if (step.after) follow(step.after->pods);
    if (auto* change = std::get_if<ChangePods>(&step.action)) follow(change->pods);
    auto* submit = std::get_if<Submit>(&step.action);
    if (submit != nullptr && submit->pod.name == from) submit->pod.name = to;
    if (submit != nullptr && submit->driver == from) submit->driver = to;
    if (submit != nullptr && submit->pod.app == from) submit->pod.app = to;
  }
  for (FaultSpec& fault : scenario.faults) {
    if (InfoOf(fault.point).objects == "pods") follow(fault.objects);
    if (fault.after) follow(fault.after->pods);
  }
}

class PodCuts {
 public:
  PodCuts(const PodSpec& pod, std::size_t step, Cuts& cuts) : pod_(pod), step_(step), cuts_(cuts) {}

  void AddAll() {
    Reset(&PodSpec::gang, pod_.gang.has_value());
    if (pod_.gang) AddGangCuts(*pod_.gang);
    for (const auto flag : {&PodSpec::preemptible, &PodSpec::may_preempt, &PodSpec::recreate, &PodSpec::is_static,
                            &PodSpec::daemon, &PodSpec::bound})
      Reset(flag, pod_.*flag != kUsual.*flag);
    Reset(&PodSpec::controller, pod_.IsReplacedUnderNewName());
    Reset(&PodSpec::priority, pod_.priority != 0);
    Reset(&PodSpec::duration, pod_.duration.has_value());
    Reset(&PodSpec::grace, pod_.grace > 0s);
    Reset(&PodSpec::node, !pod_.node.empty());
    Reset(&PodSpec::selector, !pod_.selector.empty());
    Reset(&PodSpec::tolerations, !pod_.tolerations.empty());
    Reset(&PodSpec::submitter, pod_.submitter != kUsual.submitter);
    Reset(&PodSpec::queue, pod_.foreign && !pod_.queue.empty());
    if (!pod_.submitter.groups.empty()) Add([](PodSpec& pod) { pod.submitter.groups.clear(); });
    if (pod_.app != pod_.name) Add([](PodSpec& pod) { pod.app = pod.name; });
  }

 private:
  template <typename Edit>
  void Add(Edit edit) {
    cuts_.emplace_back([step = step_, edit](Scenario& cut) { edit(SubmitAt(cut, step).pod); });
  }

  template <typename Field>
  void Reset(Field PodSpec::* field, bool differs) {
    if (differs) Add([field](PodSpec& pod) { pod.*field = kUsual.*field; });
  }

  template <typename Edit>
  void AddToGang(Edit edit) {
    Add([edit](PodSpec& pod) {
      if (pod.gang) edit(pod, *pod.gang);
    });
  }

  void AddGangCuts(const Gang& before) {
    for (const std::int64_t fewer : SmallerCounts(before.groups[before.FindGroup(pod_.task_group)].min_member)) {
      AddToGang([fewer](PodSpec& pod, Gang& gang) { OwnGroup(pod, gang).min_member = static_cast<int>(fewer); });
    }
    AddToGang([](PodSpec& pod, Gang& gang) { OwnGroup(pod, gang).size = pod.request; });
    AddToGang([](PodSpec&, Gang& gang) { gang.style = GangStyle::kSoft; });
    AddToGang([](PodSpec&, Gang& gang) { gang.timeout.reset(); });
    AddToGang([](PodSpec& pod, Gang& gang) {
      gang.groups = {OwnGroup(pod, gang)};
      pod.task_group = gang.groups[0].name = "g";
    });
  }

  static inline const PodSpec kUsual;
  const PodSpec& pod_;
  std::size_t step_;
  Cuts& cuts_;
};

}  // namespace

void AddPodCuts(const Scenario& scenario, Cuts& cuts) {
  std::set<std::string> taken;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) taken.insert({submit->pod.name, submit->pod.app});
  for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
    const auto& action = scenario.steps[step].action;
    if (std::holds_alternative<ChangePods>(action)) {
      cuts.emplace_back([step](Scenario& cut) { std::get<ChangePods>(cut.steps[step].action).pods = "*"; });
    }
    const auto* submit = std::get_if<Submit>(&action);
    if (submit == nullptr) continue;
    PodCuts(submit->pod, step, cuts).AddAll();
    if (submit->CountAtFirst() != submit->count || submit->completions > 0 || !submit->running.empty() ||
        submit->job != JobPolicy()) {
      cuts.emplace_back(
          [step](Scenario& cut) { SubmitAt(cut, step) = {SubmitAt(cut, step).pod, SubmitAt(cut, step).count}; });
    }
    const std::string& name = submit->pod.name;
    const std::string unnumbered = name.substr(0, name.find_last_not_of("0123456789-") + 1);
    if (!unnumbered.empty() && unnumbered != "tg" && !taken.contains(unnumbered)) {
      cuts.emplace_back([name, unnumbered](Scenario& cut) { Rename(cut, name, unnumbered); });
    }
  }
}

}  // namespace ykchaos
