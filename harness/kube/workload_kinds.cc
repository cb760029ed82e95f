#include "harness/kube/workload_kinds.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "harness/kube/admission.h"
#include "harness/kube/object_reader.h"
#include "harness/kube/pod_template.h"
#include "harness/kube/spark_application.h"

namespace ykchaos {
namespace {

int CountOr(const YamlValue& spec, std::string_view key, int fallback) {
  const std::optional<YamlValue> value = spec.Find(key);
  return value ? static_cast<int>(value->Integer(0, kMaxPods)) : fallback;
}

// Only a rule about DisruptionTarget can be passed over: YuniKorn evicts with a plain delete, which does not set it.
void CheckFailurePolicy(const YamlValue& policy, const std::string& job, const ManifestContext& context) {
  for (const YamlValue& rule : policy.ItemsOf("rules")) {
    const std::optional<YamlValue> codes = rule.Find("onExitCodes");
    bool matches_eviction = false;
    if (codes) {
      // A container that is told to stop ends with 143, or with 137 once it is killed.
      const std::vector<std::string> listed = codes->Get("values").Texts();
      const auto stops = std::ranges::count(listed, "143") + std::ranges::count(listed, "137");
      matches_eviction = codes->TextOr("operator") == "In" ? stops > 0 : stops < 2;
    }
    for (const YamlValue& condition : rule.ItemsOf("onPodConditions"))
      matches_eviction = matches_eviction || condition.TextOr("type") != "DisruptionTarget" || context.disrupts_nodes;
    if (matches_eviction && rule.TextOr("action") != "Count")
      RefuseAsNotModelled(PlaceOf(rule),
                          fmt::format("a rule in the podFailurePolicy of {} that a deleted pod may match", job));
  }
}

void ReadJob(const YamlValue& spec, const std::string& name, const ManifestContext& context, Submit& submit) {
  const int parallelism = spec.FlagOr("suspend", false) ? 0 : CountOr(spec, "parallelism", 1);
  submit.count = std::min(parallelism, CountOr(spec, "completions", parallelism));
  if (submit.count > 0) submit.completions = CountOr(spec, "completions", 0);
  for (const char* key : {"backoffLimitPerIndex", "successPolicy"}) {
    if (const auto value = spec.Find(key)) RefuseAsNotModelled(PlaceOf(*value), fmt::format("the {} of {}", key, name));
  }
  JobPolicy& job = submit.job;
  if (const auto limit = spec.Find("backoffLimit"))
    job.backoff_limit = static_cast<int>(limit->Integer(0, std::numeric_limits<int>::max()));
  if (const auto policy = spec.Find("podFailurePolicy")) {
    CheckFailurePolicy(*policy, name, context);
    job.replacement = PodReplacement::kFailed;
  }
  if (const auto policy = spec.Find("podReplacementPolicy"))
    job.replacement = policy->Parsed([](const std::string& text) { return kPodReplacements.Parse(text); });
  if (const auto deadline = spec.Find("activeDeadlineSeconds"))
    job.deadline =
        1s * std::min<std::int64_t>(deadline->Integer(0, std::numeric_limits<std::int64_t>::max()), 720h / 1s);
}

// The DaemonSet controller adds these, so that its pods reach a node that is in trouble.
bool IsToleratedByDaemons(const Taint& taint, bool host_network) {
  constexpr std::string_view kDomain = "node.kubernetes.io/";
  if (!taint.key.starts_with(kDomain)) return false;
  const std::string_view trouble = std::string_view(taint.key).substr(kDomain.size());
  if (taint.effect == TaintEffect::kNoExecute) return trouble == "not-ready" || trouble == "unreachable";
  return trouble.ends_with("-pressure") || trouble == "unschedulable" ||
         (host_network && trouble == "network-unavailable");
}

std::vector<WorkloadPart> ReadDaemons(const ApiPod& source, const YamlValue& where, ManifestContext& context) {
  PodSpec pod = DaemonSpecOf(source, where, context);
  pod.recreate = true;
  pod.controller = Controller::kDaemonSet;
  pod.duration.reset();
  std::vector<WorkloadPart> parts;
  for (const JoiningNodes& group : context.node_groups) {
    for (const Taint& taint : group.nodes->node.taints) {
      if (IsToleratedByDaemons(taint, source.host_network)) pod.tolerations.insert({taint.key, {}, taint.effect});
    }
    if (FirstUntolerated(group.nodes->node.taints, pod.tolerations) != nullptr) continue;
    for (int i = 0; i < group.nodes->count; ++i) {
      pod.node = group.nodes->NodeName(i);
      pod.name = source.name + "-" + pod.node;
      if (SelectsNode(source, {pod.node, group.nodes->node}) && (source.node.empty() || source.node == pod.node))
        parts.push_back({{pod}, group.added});
    }
  }
  return parts;
}

std::string NameIn(const YamlValue& metadata) {
  std::string name =
      metadata.Get(metadata.Has("generateName") && !metadata.Has("name") ? "generateName" : "name").Name();
  if (name.size() > 1 && name.ends_with('-')) name.pop_back();
  return name;
}

}  // namespace

std::vector<WorkloadPart> ReadWorkload(const YamlValue& object, ManifestContext& context) {
  const std::string kind = object.TextOr("kind");
  const YamlValue metadata = object.Get("metadata");
  const std::string name = NameIn(metadata);
  if (kind == "SparkApplication") return ReadSparkApplication(object, name, context);

  const YamlValue spec = object.Get("spec");
  const YamlValue holder = kind == "Pod" ? object : spec.Get("template");
  const YamlValue where = holder.Get("spec");
  ApiPod pod = ReadPod(holder, context.types);
  pod.name = name;
  pod.name_space = metadata.TextOr("namespace");
  pod.has_ephemeral_claim = pod.has_ephemeral_claim || !spec.ItemsOf("volumeClaimTemplates").empty();
  // Controllers add these labels, and selectors often name them.
  if (kind == "Job") pod.labels["job-name"] = pod.labels["batch.kubernetes.io/job-name"] = name;
  if (kind == "Deployment") pod.labels["pod-template-hash"] = fmt::format("{:x}", HashName(name));
  Admit(pod, where, context);
  // A Pod or a Job that is applied again may be gone by then, and so is created anew. Other kinds would be scaled or
  // rolled out.
  const std::string identity = fmt::format("{} {}/{}", kind, pod.name_space, name);
  if (kind != "Pod" && kind != "Job" && metadata.Has("name") && !context.lasting_workloads.insert(identity).second)
    RefuseAsNotModelled(PlaceOf(object), fmt::format("a second apply of the {}", identity));
  if (kind == "DaemonSet") return ReadDaemons(pod, where, context);

  Submit submit;
  Controller controller = Controller::kStatefulSet;
  if (kind == "Job") {
    controller = Controller::kJob;
    ReadJob(spec, name, context, submit);
  } else if (kind != "Pod") {
    if (kind != "StatefulSet") controller = Controller::kReplicaSet;
    submit.count = CountOr(spec, "replicas", 1);
    submit.ordered = kind == "StatefulSet" && spec.TextOr("podManagementPolicy") != "Parallel";
  }
  submit.pod = SpecOf(pod, submit.count, where, context);
  submit.pod.recreate = kind != "Pod";
  submit.pod.controller = controller;
  // A container that ends is started again in place, unless its pod may end.
  if (kind != "Job" && (kind != "Pod" || pod.restart_policy.empty() || pod.restart_policy == "Always"))
    submit.pod.duration = kind == "Pod" ? context.usual.duration : std::nullopt;
  return {{std::move(submit)}};
}

bool MakesPods(const YamlValue& object) {
  if (object.TextOr("kind") == "CustomResourceDefinition" || object.TextOr("kind") == "PodTemplate") return false;
  std::vector<YamlValue> parts = {object};
  while (!parts.empty()) {
    const YamlValue part = parts.back();
    parts.pop_back();
    if ((part.key() == "containers" && part.IsList()) || (part.key() == "driver" && part.IsMap())) return true;
    for (const YamlValue& child : part.Children()) parts.push_back(child);
  }
  return false;
}

}  // namespace ykchaos
