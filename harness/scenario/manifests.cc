#include "harness/scenario/manifests.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "harness/scenario/pod_template.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_fields.h"
#include "harness/scenario/submit_reader.h"

namespace ykchaos {
namespace {

void CollectObjects(const YamlValue& document, std::vector<YamlValue>& objects) {
  if (!document.IsMap() || !document.Has("kind")) document.Fail("this is no Kubernetes manifest: it has no kind");
  if (!document.TextOr("kind").ends_with("List")) {
    objects.push_back(document);
    return;
  }
  for (const YamlValue& item : document.ItemsOf("items")) CollectObjects(item, objects);
}

// An apply is a path, a list of them, or a map with `files` and what the manifests do not say.
std::vector<YamlValue> FilesOf(const YamlValue& apply) {
  if (!apply.IsMap()) return apply.IsList() ? apply.Items() : std::vector{apply};
  apply.AllowKeys({"files", "file", "duration", "grace", "user", "groups", "namespace", "parentQueue"});
  return FilesOf(apply.Get(apply.Has("file") ? "file" : "files"));
}

PodSpec UsualPodOf(const YamlValue& apply) {
  PodSpec usual;
  if (!apply.IsMap()) return usual;
  usual.submitter = ReadSubmitter(apply);
  if (const auto duration = apply.Find("duration")) usual.duration = ReadDuration(*duration);
  usual.grace = DurationOr(apply, "grace", 0s);
  return usual;
}

int CountOr(const YamlValue& spec, std::string_view key, int fallback) {
  const std::optional<YamlValue> value = spec.Find(key);
  return value ? static_cast<int>(value->Integer(0, kMaxPods)) : fallback;
}

class ManifestReader {
 public:
  explicit ManifestReader(Scenario& scenario)
      : context_{scenario,
                 {{"", {}}, {"system-cluster-critical", {2'000'000'000}}, {"system-node-critical", {2'000'001'000}}}} {
    for (const Submit* submit : ActionsOf<Submit>(scenario)) names_.insert(submit->pod.name);
  }

  void ReadPriorityClass(const YamlValue& object) {
    const YamlValue metadata = object.Get("metadata");
    const std::optional<YamlValue> allowed = metadata.FindAt({"annotations", "yunikorn.apache.org/allow-preemption"});
    const PriorityClass read = {ReadPriorityValue(object.Get("value")), object.TextOr("preemptionPolicy") != "Never",
                                !allowed || allowed->Text() != "false"};
    context_.classes[ReadName(metadata.Get("name"))] = read;
    if (FlagOr(object, "globalDefault", false)) context_.classes[""] = read;
  }

  Applied Expand(const Apply& apply, const std::vector<YamlValue>& objects) {
    context_.usual = UsualPodOf(apply.yaml);
    applied_ = {&apply};
    bool has_known_kind = false;
    for (const YamlValue& object : objects) {
      const bool is_known = Read(object);
      if (!is_known) context_.NotModelled(object, "the kind " + object.TextOr("kind"));
      has_known_kind = has_known_kind || is_known;
    }
    if (!has_known_kind) {
      apply.yaml.Fail(
          fmt::format("nothing in this apply is modelled{}; it takes Pod, Job, Deployment, ReplicaSet, StatefulSet, "
                      "DaemonSet, SparkApplication and PriorityClass",
                      objects.empty() ? "" : ", not its kind " + objects[0].TextOr("kind")));
    }
    return std::move(applied_);
  }

  // A scenario file holds each task group in a submit of its own, so one that no pod is in gets a submit of no pods.
  void AddEmptyGroups(std::vector<Applied>& all) {
    std::set<std::pair<std::string, std::string>> seen;
    for (Applied& applied : all) {
      for (const Submit* submit : ActionsOf<Submit>(applied)) seen.emplace(submit->pod.app, submit->pod.task_group);
    }
    for (Applied& applied : all) {
      for (const Step& step : std::vector(applied.steps)) {
        const PodSpec& member = std::get<Submit>(step.action).pod;
        for (const TaskGroup& group : member.gang ? member.gang->groups : std::vector<TaskGroup>()) {
          if (!seen.emplace(member.app, group.name).second) continue;
          Submit none = {member, 0};
          none.pod.name = UniqueName(member.name + "-" + group.name);
          none.pod.task_group = group.name;
          none.pod.request = group.size;
          applied.steps.push_back({step.at, std::move(none), step.after});
        }
      }
    }
  }

 private:
  std::string UniqueName(const std::string& wanted) {
    const std::string stem = NamesPlaceholders(wanted) ? "pod-" + wanted : wanted;
    std::string name = stem;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
    return name;
  }

  const std::string& Add(Submit submit, Time not_before = 0s) {
    PodSpec& pod = submit.pod;
    pod.name = AsName(UniqueName(pod.name), "a pod's name", applied_.apply->yaml);
    if (pod.gang) {
      // A scenario file gives a placeholder every type that its pod has.
      pod.gang->groups[pod.gang->FindGroup(pod.task_group)].size += pod.request - pod.request;
    }
    applied_.steps.push_back({std::max(applied_.apply->at, not_before), std::move(submit), applied_.apply->after});
    return std::get<Submit>(applied_.steps.back().action).pod.name;
  }

  // Returns whether the kind is modelled.
  bool Read(const YamlValue& object) {
    const std::string kind = object.TextOr("kind");
    constexpr std::array kWorkloads = {"Pod",         "Job",       "Deployment",      "ReplicaSet",
                                       "StatefulSet", "DaemonSet", "SparkApplication"};
    if (std::ranges::count(kWorkloads, kind) == 0) return kind == "PriorityClass";
    const YamlValue metadata = object.Get("metadata");
    std::string name =
        ReadName(metadata.Get(metadata.Has("generateName") && !metadata.Has("name") ? "generateName" : "name"));
    if (name.size() > 1 && name.ends_with('-')) name.pop_back();
    const std::string name_space = metadata.TextOr("namespace");
    if (kind == "SparkApplication") {
      std::string driver;
      for (Submit& submit : ReadSparkApplication(object, name, name_space, context_)) {
        submit.driver = driver;
        driver = Add(std::move(submit));
      }
      return true;
    }
    const YamlValue holder = kind == "Pod" ? object : object.Get("spec").Get("template");
    Submit submit = {
        ReadPodTemplate(TemplateOf(holder.Get("spec"), holder.Find("metadata"), name, name_space), context_)};
    if (ReadScheduler(holder.Get("spec"), submit.pod)) AddWorkload(kind, object.Get("spec"), std::move(submit));
    return true;
  }

  // A pod that names no scheduler is YuniKorn's, as its admission controller would have it.
  bool ReadScheduler(const YamlValue& spec, PodSpec& pod) const {
    const std::string scheduler = spec.TextOr("schedulerName", "yunikorn");
    if (const auto node = spec.Find("nodeName")) {
      const std::vector<std::string> nodes = NodeNames(context_.scenario);
      if (std::ranges::count(nodes, node->Text()) == 0)
        node->Fail(UnknownName("node", node->Text(), std::vector<std::string_view>(nodes.begin(), nodes.end())));
      pod.node = node->Text();
      pod.foreign = scheduler != "yunikorn";
      if (pod.foreign) pod.gang.reset();
    } else if (scheduler != "yunikorn") {
      context_.NotModelled(spec.Get("schedulerName"),
                           fmt::format("the scheduler {}, so {} is left out", scheduler, pod.name));
    }
    return scheduler == "yunikorn" || pod.foreign;
  }

  void AddWorkload(const std::string& kind, const YamlValue& spec, Submit submit) {
    submit.pod.recreate = kind != "Pod";
    // A container that ends is started again in place, unless its pod may end.
    const std::optional<YamlValue> restart = kind == "Pod" ? spec.Find("restartPolicy") : std::nullopt;
    if (kind != "Job" && (!restart || restart->Text() == "Always"))
      submit.pod.duration = kind == "Pod" ? context_.usual.duration : std::nullopt;
    for (const char* key : {"volumeClaimTemplates", "backoffLimit", "podFailurePolicy", "activeDeadlineSeconds"}) {
      if (const auto value = spec.Find(key); value && kind != "Pod")
        context_.NotModelled(*value, fmt::format("the {} of {}", key, submit.pod.name));
    }
    if (kind == "DaemonSet") {
      AddDaemons(spec, submit.pod);
      return;
    }
    if (kind == "Job") {
      const int parallelism = FlagOr(spec, "suspend", false) ? 0 : CountOr(spec, "parallelism", 1);
      const int completions = CountOr(spec, "completions", parallelism);
      submit.count = std::min(parallelism, completions);
      if (completions > submit.count && submit.count > 0) submit.completions = completions;
    } else if (kind != "Pod") {
      submit.count = CountOr(spec, "replicas", 1);
      submit.ordered = kind == "StatefulSet" && spec.TextOr("podManagementPolicy") != "Parallel";
    }
    Add(std::move(submit));
  }

  void AddDaemons(const YamlValue& spec, PodSpec pod) {
    // Each is a submit of its own, which takes far more memory than a pod.
    constexpr int kMostDaemons = 50'000;
    pod.daemon = true;
    pod.gang.reset();
    pod.task_group.clear();
    const std::string name = pod.name;
    const auto add_to = [&](const NodeGroup& group, Time at) {
      for (int i = 0; i < group.count && SelectsAndTolerates(pod, group.node); ++i) {
        if (++daemons_ > kMostDaemons)
          spec.Fail(fmt::format("a scenario's DaemonSets have at most {} pods", kMostDaemons));
        pod.node = group.NodeName(i);
        pod.name = name + "-" + pod.node;
        Add({pod}, at);
      }
    };
    for (const NodeGroup& group : context_.scenario.nodes) add_to(group, 0s);
    for (const Step& step : context_.scenario.steps) {
      if (const auto* added = std::get_if<AddNodes>(&step.action)) add_to(added->nodes, step.at);
    }
  }

  ManifestContext context_;
  std::set<std::string> names_;
  Applied applied_{};
  int daemons_ = 0;
};

}  // namespace

std::vector<Applied> ExpandManifests(const std::vector<Apply>& applies, Scenario& scenario,
                                     const std::function<const YamlFile&(const YamlValue&)>& read) {
  ManifestReader reader(scenario);
  std::vector<std::vector<YamlValue>> objects(applies.size());
  for (std::size_t i = 0; i < applies.size(); ++i) {
    for (const YamlValue& path : FilesOf(applies[i].yaml)) {
      for (const YamlValue& document : YamlValue::Documents(read(path), "a manifest"))
        CollectObjects(document, objects[i]);
    }
    for (const YamlValue& object : objects[i]) {
      if (object.TextOr("kind") == "PriorityClass") reader.ReadPriorityClass(object);
    }
  }
  std::vector<Applied> all;
  all.reserve(applies.size());
  for (std::size_t i = 0; i < applies.size(); ++i) all.push_back(reader.Expand(applies[i], objects[i]));
  reader.AddEmptyGroups(all);
  return all;
}

}  // namespace ykchaos
