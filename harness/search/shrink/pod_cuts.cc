#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"
#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

TaskGroup& OwnGroup(const PodSpec& pod, Gang& gang) { return gang.groups[gang.FindGroup(pod.task_group)]; }

// Renames a submit, along with the globs that match its pods and an application that was named after it.
void Rename(Scenario& scenario, const std::string& from, const std::string& to) {
  const auto follow = [&](std::string& glob) {
    if (glob.starts_with(from + "-")) glob.replace(0, from.size(), to);
  };
  for (Step& step : scenario.steps) {
    if (step.after) follow(step.after->pods);
    for (std::string* glob : PodGlobsIn(KeysOf(step.action))) follow(*glob);
    auto* submit = std::get_if<Submit>(&step.action);
    if (submit != nullptr && submit->pod.name == from) submit->pod.name = to;
    for (std::string* name : submit == nullptr ? std::vector<std::string*>() : submit->References()) {
      if (*name == from) *name = to;
    }
    if (submit != nullptr && submit->pod.app == from) submit->pod.app = to;
  }
  for (FaultSpec& fault : scenario.faults) {
    if (InfoOf(fault.point).objects == "pods") follow(fault.objects);
    if (fault.after) follow(fault.after->pods);
  }
}

// Adds cuts that each put one key of a step back to its default.
class KeyCuts {
 public:
  KeyCuts(const StepAction& action, std::size_t step, Cuts& cuts)
      : keys_(KeysOf(action)), usual_(UsualKeysOf(action)), is_added_(keys_.size()), step_(step), cuts_(cuts) {}

  void Add(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) AddRow(std::ranges::find(keys_, name, &Key::name) - keys_.begin());
  }
  void AddTheRest() {
    for (std::size_t row = 0; row < keys_.size(); ++row) AddRow(row);
  }

 private:
  void AddRow(std::size_t row) {
    const Key& key = keys_.at(row);
    if (is_added_[row] || key.presence != Key::kOptional || key.shrinking != Key::kReset || IsUsual(key, usual_[row]))
      return;
    is_added_[row] = true;
    cuts_.emplace_back([step = step_, row, usual = usual_[row]](Scenario& cut) {
      ResetKey(KeysOf(cut.steps[step].action)[row], usual);
    });
  }

  Keys keys_;
  Keys usual_;
  std::vector<bool> is_added_;
  std::size_t step_;
  Cuts& cuts_;
};

class PodCuts {
 public:
  PodCuts(const PodSpec& pod, std::size_t step, Cuts& cuts) : pod_(pod), step_(step), cuts_(cuts) {}

  // The shrinker takes the first cut that works, so the order decides which scenario it ends with. A key that is not
  // named here is tried after these.
  void AddAll(KeyCuts& keys) {
    Reset(&PodSpec::gang, pod_.gang.has_value());
    if (pod_.gang) AddGangCuts(*pod_.gang);
    keys.Add({"preemptible", "preempts", "recreate", "static", "daemon", "bound"});
    Reset(&PodSpec::controller, pod_.IsReplacedUnderNewName());
    keys.Add({"priority", "duration", "grace", "node", "selector", "tolerations"});
    Reset(&PodSpec::submitter, pod_.submitter != kUsual.submitter);
    if (pod_.submitter.quota != NamespaceQuota()) Add([](PodSpec& pod) { pod.submitter.quota = {}; });
    Reset(&PodSpec::queue, pod_.foreign && !pod_.queue.empty());
    keys.Add({"groups"});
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
    for (std::size_t glob = 0; glob < PodGlobsIn(KeysOf(action)).size(); ++glob)
      cuts.emplace_back([step, glob](Scenario& cut) { *PodGlobsIn(KeysOf(cut.steps[step].action))[glob] = "*"; });
    KeyCuts keys(action, step, cuts);
    const auto* submit = std::get_if<Submit>(&action);
    if (submit != nullptr) PodCuts(submit->pod, step, cuts).AddAll(keys);
    keys.AddTheRest();
    if (submit == nullptr) continue;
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
