#include "harness/scenario/submit_reader.h"

#include <limits>
#include <map>

#include <fmt/core.h>

#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace {

void ReadGang(const YamlValue& yaml, ResourceTypes& types, int count, PodSpec& pod) {
  yaml.AllowKeys({"minMember", "timeout", "style", "group", "cpu", "memory", "resources"});
  TaskGroup group = {"g", count, pod.request};
  if (const auto name = yaml.Find("group")) group.name = ReadName(*name);
  if (const auto members = yaml.Find("minMember")) group.min_member = static_cast<int>(members->Integer(1, kMaxPods));
  ReadAmounts(yaml, types, group.size);
  pod.task_group = group.name;
  Gang& gang = pod.gang.emplace(Gang{{group}});
  if (const auto timeout = yaml.Find("timeout")) gang.timeout = ReadWholeSeconds(*timeout);
  if (const auto style = yaml.Find("style")) {
    gang.style = style->Parsed([](const std::string& name) { return kGangStyles.Parse(name); });
  }
}

void ReadOwner(const YamlValue& yaml, PodSpec& pod) {
  pod.app = pod.name;
  if (const auto app = yaml.Find("app")) pod.app = ReadName(*app);
  pod.queue = Trim(yaml.TextOr("queue"));
  if (const auto user = yaml.Find("user")) pod.submitter.user = ReadName(*user);
  if (const auto groups = yaml.Find("groups")) pod.submitter.groups = groups->Texts();
  if (const auto name_space = yaml.Find("namespace")) pod.submitter.name_space = ReadName(*name_space);
}

void ReadWhereItRuns(const YamlValue& yaml, PodSpec& pod) {
  pod.foreign = FlagOr(yaml, "foreign", false);
  pod.daemon = FlagOr(yaml, "daemon", false);
  pod.is_static = FlagOr(yaml, "static", false);
  if (pod.foreign || pod.daemon || yaml.Find("node")) pod.node = ReadName(yaml.Get("node"));
  pod.selector = ReadLabels(yaml, "selector");
  for (const YamlValue& taint : yaml.ItemsOf("tolerations")) pod.tolerations.insert(ReadName(taint));
  if (pod.is_static && (!pod.foreign || pod.daemon)) yaml.Get("static").Fail("a static pod is foreign, and no daemon");
}

}  // namespace

Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types) {
  yaml.AllowKeys({"name",     "queue",  "count",  "cpu",      "memory",    "resources", "priority", "preemptible",
                  "preempts", "app",    "user",   "groups",   "namespace", "node",      "selector", "tolerations",
                  "foreign",  "daemon", "static", "duration", "grace",     "recreate",  "gang"});
  Submit submit;
  PodSpec& pod = submit.pod;
  pod.name = ReadName(yaml.Get("name"));
  if ((pod.name + "-").starts_with("tg-")) yaml.Get("name").Fail("names that start with tg- are for placeholders");
  if (const auto count = yaml.Find("count")) submit.count = static_cast<int>(count->Integer(0, kMaxPods));
  ReadOwner(yaml, pod);
  ReadWhereItRuns(yaml, pod);
  ReadAmounts(yaml, types, pod.request);
  if (pod.request[kPods] != 1) yaml.Get("resources").Fail("a pod always counts as pods: 1");

  using Priority = std::numeric_limits<std::int32_t>;
  if (const auto priority = yaml.Find("priority")) {
    pod.priority = static_cast<std::int32_t>(priority->Integer(Priority::min() + 1, Priority::max()));
  }
  pod.preemptible = FlagOr(yaml, "preemptible", true);
  pod.may_preempt = FlagOr(yaml, "preempts", true);
  if (const auto duration = yaml.Find("duration")) pod.duration = ReadDuration(*duration);
  pod.grace = DurationOr(yaml, "grace", 0s);
  pod.recreate = FlagOr(yaml, "recreate", false);
  if (const auto gang = yaml.Find("gang")) {
    if (pod.foreign || pod.daemon) gang->Fail("a foreign or DaemonSet pod cannot be in a gang");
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
