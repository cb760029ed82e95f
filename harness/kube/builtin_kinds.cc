#include "harness/kube/builtin_kinds.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "harness/kube/admission.h"
#include "harness/kube/pod_template.h"

namespace ykchaos {
namespace {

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

JobPolicy ReadJobPolicy(const YamlValue& spec, const std::string& name, const ManifestContext& context) {
  for (const char* key : {"backoffLimitPerIndex", "successPolicy"}) {
    if (const auto value = spec.Find(key)) RefuseAsNotModelled(PlaceOf(*value), fmt::format("the {} of {}", key, name));
  }
  JobPolicy job;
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
  return job;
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

}  // namespace

std::vector<WorkloadPart> ReadBarePod(const Workload& pod, const YamlValue& manifest, ManifestContext& context) {
  const PodTemplate read = ReadTemplate(manifest, pod.name, pod, context);
  Submit submit = Controlled(read, 1, Controller::kStatefulSet, context);
  submit.pod.recreate = false;
  // A container that ends is started again in place, unless its pod may end.
  if (read.pod.restart_policy.empty() || read.pod.restart_policy == "Always")
    submit.pod.duration = context.usual.duration;
  return {{std::move(submit)}};
}

std::vector<WorkloadPart> ReadJob(const Workload& job, ManifestContext& context) {
  PodTemplate pods = ReadTemplate(job.spec.Get("template"), job.name, job, context);
  // Controllers add such labels, and selectors often name them.
  pods.pod.labels["job-name"] = pods.pod.labels["batch.kubernetes.io/job-name"] = job.name;
  const int parallelism = job.spec.FlagOr("suspend", false) ? 0 : CountOr(job.spec, "parallelism", 1);
  const JobPolicy policy = ReadJobPolicy(job.spec, job.name, context);
  const int count = std::min(parallelism, CountOr(job.spec, "completions", parallelism));
  Submit submit = Controlled(std::move(pods), count, Controller::kJob, context);
  if (count > 0) submit.completions = CountOr(job.spec, "completions", 0);
  submit.job = policy;
  return {{std::move(submit)}};
}

std::vector<WorkloadPart> ReadReplicas(const Workload& set, ManifestContext& context) {
  PodTemplate pods = ReadTemplate(set.spec.Get("template"), set.name, set, context);
  pods.pod.has_ephemeral_claim = pods.pod.has_ephemeral_claim || !set.spec.ItemsOf("volumeClaimTemplates").empty();
  if (set.kind == "Deployment") pods.pod.labels["pod-template-hash"] = fmt::format("{:x}", HashName(set.name));
  const bool is_stateful = set.kind == "StatefulSet";
  Submit submit = Controlled(std::move(pods), CountOr(set.spec, "replicas", 1),
                             is_stateful ? Controller::kStatefulSet : Controller::kReplicaSet, context);
  submit.ordered = is_stateful && set.spec.TextOr("podManagementPolicy") != "Parallel";
  submit.pod.duration.reset();
  return {{std::move(submit)}};
}

std::vector<WorkloadPart> ReadDaemonSet(const Workload& set, ManifestContext& context) {
  PodTemplate pods = ReadTemplate(set.spec.Get("template"), set.name, set, context);
  Admit(pods.pod, pods.where, context);
  const ApiPod& source = pods.pod;
  PodSpec pod = DaemonSpecOf(source, pods.where, context);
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

}  // namespace ykchaos
