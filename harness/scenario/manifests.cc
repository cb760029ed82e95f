#include "harness/scenario/manifests.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/kube/workload_kinds.h"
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

bool IsMisspeltWorkload(std::string kind) {
  std::erase_if(kind, [](char letter) { return letter == ' ' || letter == '.'; });
  return std::ranges::any_of(kWorkloadKinds, [&](std::string_view known) { return Lower(known) == Lower(kind); });
}

// `kubectl get all` lists a Deployment, its ReplicaSet and their pods, which are one workload.
void DropOwnedObjects(std::vector<YamlValue>& objects) {
  std::set<std::string> uids;
  for (const YamlValue& object : objects) {
    if (const auto uid = object.FindAt({"metadata", "uid"})) uids.insert(uid->Text());
  }
  std::erase_if(objects, [&](const YamlValue& object) {
    const std::optional<YamlValue> owners = object.FindAt({"metadata", "ownerReferences"});
    return owners && std::ranges::any_of(owners->Items(),
                                         [&](const YamlValue& owner) { return uids.contains(owner.TextOr("uid")); });
  });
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

ManifestContext ContextOf(Scenario& scenario, const std::vector<Apply>& applies) {
  std::vector<JoiningNodes> groups;
  groups.reserve(scenario.nodes.size());
  for (NodeGroup& group : scenario.nodes) groups.push_back({&group});
  Time last = 0s;
  bool disrupts_nodes = false;
  for (Step& step : scenario.steps) {
    last = std::max(last, step.at + step.arrival.window);
    if (auto* added = std::get_if<AddNodes>(&step.action)) groups.push_back({&added->nodes, step.at});
    const auto* change = std::get_if<ChangeNode>(&step.action);
    disrupts_nodes |=
        change != nullptr && (change->how == ChangeNode::How::kDrain || change->how == ChangeNode::How::kRemove);
  }
  for (const Apply& apply : applies) last = std::max(last, apply.until.value_or(apply.at + apply.arrival.window));
  return {scenario.types, scenario.notices, std::move(groups), last + scenario.settle, disrupts_nodes};
}

// Those of a pod, and those of its gang's placeholders.
std::vector<PodRelations*> RelationsIn(PodSpec& pod) {
  std::vector<PodRelations*> all = {&pod.relations};
  if (!pod.gang) return all;
  for (TaskGroup& group : pod.gang->groups) all.push_back(&group.relations);
  return all;
}

// Manifests carry many labels. Only those that some selector reads can affect scheduling.
void DropUnreadLabels(Scenario& scenario, std::vector<Applied>& all) {
  std::vector<Submit*> applied;
  for (Applied& one : all) std::ranges::copy(ActionsOf<Submit>(one), std::back_inserter(applied));
  std::set<std::string> read;
  const auto note = [&](const auto& terms) {
    for (const auto& term : terms) {
      for (const LabelRequirement& requirement : term.selector.requirements) read.insert(requirement.key);
    }
  };
  for (const std::vector<Submit*>& submits : {applied, ActionsOf<Submit>(scenario)}) {
    for (Submit* submit : submits) {
      for (const PodRelations* relations : RelationsIn(submit->pod)) {
        note(relations->affinity);
        note(relations->anti_affinity);
        note(relations->spread);
      }
    }
  }
  for (Submit* submit : applied) {
    for (PodRelations* relations : RelationsIn(submit->pod))
      std::erase_if(relations->labels, [&](const auto& label) { return !read.contains(label.first); });
  }
}

class ApplyExpander {
 public:
  ApplyExpander(Scenario& scenario, const std::vector<Apply>& applies, const ManifestFiles& files)
      : scenario_(scenario), context_(ContextOf(scenario, applies)) {
    context_.read_beside = files.beside;
    for (const Step& step : scenario.steps) {
      if (std::holds_alternative<Reload>(step.action) && !step.after) reloads_.push_back(&step);
    }
    for (const Submit* submit : ActionsOf<Submit>(scenario)) names_.insert(submit->pod.name);
  }

  // These hold for the whole scenario, whichever step applies them. Returns the workloads.
  std::vector<YamlValue> ReadClusterObjects(const Apply& apply, const std::vector<YamlValue>& objects) {
    context_.usual = UsualPodOf(apply.yaml);
    std::vector<YamlValue> workloads;
    bool has_known_kind = false;
    for (const YamlValue& object : objects) {
      const std::string kind = object.TextOr("kind");
      const bool is_workload = std::ranges::count(kWorkloadKinds, kind) > 0;
      if (is_workload) workloads.push_back(object);
      if (is_workload || context_.ReadClusterObject(object)) {
        has_known_kind = true;
      } else if (IsMisspeltWorkload(kind)) {
        object.Get("kind").Fail(UnknownName("kind", kind, kWorkloadKinds));
      } else if (MakesPods(object) || (kind == "PodDisruptionBudget" && context_.disrupts_nodes)) {
        RefuseAsNotModelled(PlaceOf(object), "the kind " + kind);
      } else {
        context_.Warn(object, "not modelled: the kind " + kind);
      }
    }
    if (!has_known_kind) {
      apply.yaml.Fail(fmt::format("nothing in this apply is modelled{}; it takes {} and PriorityClass",
                                  objects.empty() ? "" : ", not its kind " + objects[0].TextOr("kind"),
                                  Join(std::vector<std::string>(kWorkloadKinds.begin(), kWorkloadKinds.end()))));
    }
    return workloads;
  }

  Applied Expand(const Apply& apply, const std::vector<YamlValue>& workloads) {
    // Each is a submit of its own, which takes far more memory than a pod.
    constexpr int kMostDaemons = 50'000;
    context_.usual = UsualPodOf(apply.yaml);
    context_.settings = SettingsAt(apply.at);
    context_.applied_at = apply.at;
    context_.schedules_end = apply.until;
    Applied applied = {&apply};
    for (const YamlValue& object : workloads) {
      std::vector<WorkloadPart> parts = ReadWorkload(object, context_);
      GiveUniqueNames(object, parts);
      for (auto& [submit, not_before] : parts) {
        PodSpec& pod = submit.pod;
        if (pod.daemon && ++daemons_ > kMostDaemons)
          object.Fail(fmt::format("a scenario's DaemonSets have at most {} pods", kMostDaemons));
        // A scenario file gives a placeholder every type that its pod has.
        if (pod.gang) pod.gang->groups[pod.gang->FindGroup(pod.task_group)].size += pod.request - pod.request;
        applied.steps.push_back({std::max(apply.at, not_before), std::move(submit), apply.after, apply.arrival});
      }
    }
    return applied;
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
          applied.steps.push_back({step.at, std::move(none), step.after, step.arrival});
        }
      }
    }
  }

 private:
  void GiveUniqueNames(const YamlValue& object, std::vector<WorkloadPart>& parts) {
    std::map<std::string, std::string> renamed;
    std::string series;
    for (WorkloadPart& part : parts) {
      Submit& submit = part.submit;
      std::string& name = renamed[submit.pod.name];
      submit.pod.name = name = object.AsName(UniqueName(submit.pod.name), "a pod's name");
      if (submit.series.empty()) continue;
      if (series.empty()) series = UniqueName(submit.series);
      submit.series = series;
    }
    for (WorkloadPart& part : parts) {
      for (std::string* name : part.submit.References()) *name = renamed.at(*name);
    }
  }

  std::string UniqueName(const std::string& wanted) {
    const std::string stem = NamesPlaceholders(wanted) ? "pod-" + wanted : wanted;
    std::string name = stem;
    while (!names_.insert(name).second) name = fmt::format("{}-{}", stem, ++namesakes_[stem] + 1);
    return name;
  }

  // The admission controller uses the settings of the latest reload before this step.
  const SettingTexts& SettingsAt(Time at) const {
    const QueueConfig* latest = scenario_.queues.get();
    Time since = 0s;
    for (const Step* step : reloads_) {
      if (step->at >= at || step->at < since) continue;
      latest = std::get<Reload>(step->action).queues.get();
      since = step->at;
    }
    return latest->settings;
  }

  const Scenario& scenario_;
  ManifestContext context_;
  std::set<std::string> names_;
  std::map<std::string, int> namesakes_;
  std::vector<const Step*> reloads_;
  int daemons_ = 0;
};

}  // namespace

std::vector<Applied> ExpandManifests(const std::vector<Apply>& applies, Scenario& scenario,
                                     const ManifestFiles& files) {
  ApplyExpander expander(scenario, applies, files);
  std::vector<std::vector<YamlValue>> workloads;
  for (const Apply& apply : applies) {
    std::vector<YamlValue> objects;
    for (const YamlValue& path : FilesOf(apply.yaml)) {
      for (const YamlValue& document : YamlValue::Documents(files.named(path), "a manifest"))
        CollectObjects(document, objects);
    }
    if (objects.empty()) apply.yaml.Fail("there is no manifest in this apply: its files are empty");
    DropOwnedObjects(objects);
    workloads.push_back(expander.ReadClusterObjects(apply, objects));
  }
  std::vector<Applied> all;
  all.reserve(applies.size());
  for (std::size_t i = 0; i < applies.size(); ++i) all.push_back(expander.Expand(applies[i], workloads[i]));
  expander.AddEmptyGroups(all);
  DropUnreadLabels(scenario, all);
  return all;
}

}  // namespace ykchaos
