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

#include "harness/scenario/relation_fields.h"
#include "harness/scenario/scenario_fields.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

void ReadGang(const YamlValue& yaml, ResourceTypes& types, int count, PodSpec& pod) {
  yaml.AllowKeys({"minMember", "timeout", "style", "group", "cpu", "memory", "resources", "selector", "tolerations",
                  "nodeAffinity", "labels", "podAffinity", "podAntiAffinity", "topologySpread"});
  TaskGroup group = {"g", count, pod.request};
  if (const auto name = yaml.Find("group")) group.name = name->Name();
  if (const auto members = yaml.Find("minMember")) group.min_member = static_cast<int>(members->Integer(1, kMaxPods));
  ReadAmounts(yaml, types, group.size);
  if (yaml.Has("selector")) group.selector = yaml.TextsOf("selector");
  if (yaml.Has("tolerations")) group.tolerations = ReadTolerations(yaml.ItemsOf("tolerations"));
  if (const auto affinity = yaml.Find("nodeAffinity")) group.node_affinity = ReadNodeAffinity(*affinity);
  ReadSomeKeys(yaml, KeysOf(group.relations));
  pod.task_group = group.name;
  Gang& gang = pod.gang.emplace(Gang{{group}});
  if (const auto timeout = yaml.Find("timeout")) gang.timeout = ReadWholeSeconds(*timeout);
  if (const auto style = yaml.Find("style")) {
    gang.style = style->Parsed([](const std::string& name) { return kGangStyles.Parse(name); });
  }
}

void SettleCounts(const YamlValue& yaml, Submit& submit) {
  if (!submit.running.empty() && !yaml.Find("count")) submit.count = static_cast<int>(submit.running.size());
  if (!submit.running.empty() && std::cmp_not_equal(submit.running.size(), submit.count))
    yaml.Get("running").Fail("running should name a node for each pod");
  // The table cannot say that the least value of one key is the value of another.
  if (const auto completions = yaml.Find("completions")) completions->Integer(submit.count, kMaxPods);
  if (std::ranges::count(
          std::array{!submit.running.empty(), submit.completions > 0, submit.ordered, !submit.driver.empty()}, true) >
      1) {
    yaml.Fail("a submit has at most one of running, completions, ordered and driver");
  }
  if (submit.MayBeHeldBack() && (!submit.running.empty() || !submit.driver.empty()))
    yaml.Fail("needs and series do not go with running or driver");
  if (submit.series.empty() && (submit.replaces || submit.start_within))
    yaml.Fail("replaces and startWithin go with series");
}

void ReadNamespaceQuota(const YamlValue& yaml, ResourceTypes& types, NamespaceQuota& quota) {
  yaml.AllowKeys({"max", "guaranteed", "maxApplications"});
  for (const auto& [key, amounts] : {std::pair("max", &quota.max), {"guaranteed", &quota.guaranteed}}) {
    const std::optional<YamlValue> given = yaml.Find(key);
    if (!given) continue;
    given->AllowKeys({"cpu", "memory", "resources"});
    ReadAmounts(*given, types, *amounts);
  }
  if (const auto most = yaml.Find("maxApplications")) quota.max_applications = most->Integer(0, kMaxPods);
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

void SettlePlace(const YamlValue& yaml, Submit& submit) {
  PodSpec& pod = submit.pod;
  pod.bound = pod.bound && !pod.foreign;
  const bool is_placed_once = !submit.running.empty() && !pod.recreate;
  const bool needs_node = ((pod.foreign || pod.daemon) && !is_placed_once) || pod.bound;
  if (needs_node) pod.node = yaml.Get("node").Name();
  if (pod.is_static && (!pod.foreign || pod.daemon)) yaml.Get("static").Fail("a static pod is foreign, and no daemon");
}

// The shim reads these labels. One that went against the submit's own keys would count only on a real binary.
void CheckLabels(const YamlValue& yaml, const PodSpec& pod) {
  for (const YamlValue& label : yaml.EntriesOf("labels")) {
    const bool is_app = label.key() == "yunikorn.apache.org/app-id";
    const bool is_queue = label.key() == "yunikorn.apache.org/queue" || (label.key() == "queue" && pod.queue.empty());
    if (!pod.foreign && (is_app || is_queue) && label.Text() != (is_app ? pod.app : pod.queue))
      label.Fail(fmt::format("YuniKorn reads the label {}; give the submit the same {}", label.key(),
                             is_app ? "app" : "queue"));
  }
}

}  // namespace

Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types, std::vector<YamlValue>& node_names) {
  Submit submit;
  ReadKeys(yaml, KeysOf(submit), node_names);
  PodSpec& pod = submit.pod;
  if (NamesPlaceholders(pod.name)) yaml.Get("name").Fail("names that start with tg- are for placeholders");
  if (pod.app.empty()) pod.app = pod.name;
  CheckLabels(yaml, pod);
  SettleCounts(yaml, submit);
  ReadController(yaml, submit);
  SettlePlace(yaml, submit);
  ReadAmounts(yaml, types, pod.request);
  if (const auto quota = yaml.Find("namespaceQuota")) ReadNamespaceQuota(*quota, types, pod.submitter.quota);
  if (pod.request[kPods] != 1) yaml.Get("resources").Fail("a pod always counts as pods: 1");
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
