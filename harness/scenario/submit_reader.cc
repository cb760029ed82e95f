#include "harness/scenario/submit_reader.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace {

Tolerations ReadTolerations(const YamlValue& yaml) {
  Tolerations tolerations;
  for (const YamlValue& item : yaml.ItemsOf("tolerations")) tolerations.insert(Toleration::Parse(ReadTaintText(item)));
  return tolerations;
}

void ReadGang(const YamlValue& yaml, ResourceTypes& types, int count, PodSpec& pod) {
  yaml.AllowKeys({"minMember", "timeout", "style", "group", "cpu", "memory", "resources", "selector", "tolerations"});
  TaskGroup group = {"g", count, pod.request};
  if (const auto name = yaml.Find("group")) group.name = name->Name();
  if (const auto members = yaml.Find("minMember")) group.min_member = static_cast<int>(members->Integer(1, kMaxPods));
  ReadAmounts(yaml, types, group.size);
  if (yaml.Has("selector")) group.selector = yaml.TextsOf("selector");
  if (yaml.Has("tolerations")) group.tolerations = ReadTolerations(yaml);
  pod.task_group = group.name;
  Gang& gang = pod.gang.emplace(Gang{{group}});
  if (const auto timeout = yaml.Find("timeout")) gang.timeout = ReadWholeSeconds(*timeout);
  if (const auto style = yaml.Find("style")) {
    gang.style = style->Parsed([](const std::string& name) { return kGangStyles.Parse(name); });
  }
}

void ReadOwner(const YamlValue& yaml, PodSpec& pod) {
  pod.app = pod.name;
  if (const auto app = yaml.Find("app")) pod.app = app->Name();
  pod.queue = Trim(yaml.TextOr("queue"));
  pod.submitter = ReadSubmitter(yaml);
}

void ReadHowTheyCome(const YamlValue& yaml, Submit& submit) {
  for (const YamlValue& node : yaml.ItemsOf("running")) submit.running.push_back(node.Name());
  const std::optional<YamlValue> count = yaml.Find("count");
  submit.count =
      count ? static_cast<int>(count->Integer(0, kMaxPods)) : std::max(static_cast<int>(submit.running.size()), 1);
  if (!submit.running.empty() && std::cmp_not_equal(submit.running.size(), submit.count))
    yaml.Get("running").Fail("running should name a node for each pod");
  if (const auto completions = yaml.Find("completions"))
    submit.completions = static_cast<int>(completions->Integer(submit.count, kMaxPods));
  submit.ordered = yaml.FlagOr("ordered", false);
  if (const auto driver = yaml.Find("driver")) submit.driver = driver->Name();
  if (std::ranges::count(
          std::array{!submit.running.empty(), submit.completions > 0, submit.ordered, !submit.driver.empty()}, true) >
      1) {
    yaml.Fail("a submit has at most one of running, completions, ordered and driver");
  }
}

void ReadController(const YamlValue& yaml, Submit& submit) {
  const std::optional<YamlValue> controller = yaml.Find("controller");
  submit.pod.recreate = yaml.FlagOr("recreate", controller.has_value());
  if (controller) {
    if (!submit.pod.recreate) controller->Fail("a pod with a controller is created again; take out recreate: false");
    submit.pod.controller = controller->Parsed([](const std::string& name) { return kControllers.Parse(name); });
  }
  const std::optional<YamlValue> job = yaml.Find("job");
  if (!job) return;
  job->AllowKeys({"backoffLimit", "podReplacementPolicy", "activeDeadline"});
  if (!submit.IsJob()) job->Fail("job goes with controller: Job");
  if (const auto limit = job->Find("backoffLimit"))
    submit.job.backoff_limit = static_cast<int>(limit->Integer(0, std::numeric_limits<int>::max()));
  if (const auto policy = job->Find("podReplacementPolicy"))
    submit.job.replacement = policy->Parsed([](const std::string& name) { return kPodReplacements.Parse(name); });
  if (const auto deadline = job->Find("activeDeadline")) submit.job.deadline = ReadDuration(*deadline);
}

void ReadWhereItRuns(const YamlValue& yaml, PodSpec& pod) {
  pod.foreign = yaml.FlagOr("foreign", false);
  pod.daemon = yaml.FlagOr("daemon", false);
  pod.is_static = yaml.FlagOr("static", false);
  const bool is_placed_once = !yaml.ItemsOf("running").empty() && !pod.recreate;
  pod.bound = yaml.FlagOr("bound", false) && !pod.foreign;
  if (((pod.foreign || pod.daemon) && !is_placed_once) || pod.bound || yaml.Find("node"))
    pod.node = yaml.Get("node").Name();
  pod.selector = yaml.TextsOf("selector");
  pod.tolerations = ReadTolerations(yaml);
  if (pod.is_static && (!pod.foreign || pod.daemon)) yaml.Get("static").Fail("a static pod is foreign, and no daemon");
}

}  // namespace

Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types) {
  yaml.AllowKeys(kSubmitKeys);
  Submit submit;
  PodSpec& pod = submit.pod;
  pod.name = yaml.Get("name").Name();
  if (NamesPlaceholders(pod.name)) yaml.Get("name").Fail("names that start with tg- are for placeholders");
  ReadHowTheyCome(yaml, submit);
  ReadOwner(yaml, pod);
  ReadController(yaml, submit);
  ReadWhereItRuns(yaml, pod);
  ReadAmounts(yaml, types, pod.request);
  if (pod.request[kPods] != 1) yaml.Get("resources").Fail("a pod always counts as pods: 1");

  if (const auto priority = yaml.Find("priority")) pod.priority = ReadPriorityValue(*priority);
  pod.preemptible = yaml.FlagOr("preemptible", true);
  pod.may_preempt = yaml.FlagOr("preempts", true);
  if (const auto duration = yaml.Find("duration")) pod.duration = ReadDuration(*duration);
  pod.grace = DurationOr(yaml, "grace", 0s);
  if (const auto gang = yaml.Find("gang")) {
    if (pod.foreign || pod.daemon) gang->Fail("a foreign or DaemonSet pod cannot be in a gang");
    if (pod.app.ends_with(kOwnApplicationSuffix)) gang->Fail("pods with an application each cannot be in a gang");
    ReadGang(*gang, types, std::max(submit.count, 1), pod);
  }
  return submit;
}

void ShareTaskGroups(std::vector<Step>& steps) {
  std::vector<std::pair<std::string, Gang*>> members;
  for (Step& step : steps) {
    auto* submit = std::get_if<Submit>(&step.action);
    if (submit != nullptr && submit->pod.gang) members.emplace_back(submit->pod.app, &*submit->pod.gang);
  }
  std::map<std::string, Gang> gangs;
  for (const auto& [app, own] : members) {
    Gang& shared = gangs.try_emplace(app, *own).first->second;
    for (const TaskGroup& group : own->groups) {
      if (shared.FindGroup(group.name) == kNoTaskGroup) shared.groups.push_back(group);
    }
  }
  for (const auto& [app, own] : members) *own = gangs[app];
}

}  // namespace ykchaos
