#include "harness/yunikorn/dump/pod_list.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/kube/object_reader.h"
#include "harness/kube/shim_metadata.h"
#include "harness/yunikorn/dump/utf8.h"

namespace ykchaos {
namespace {

// As a plugin, which it could be up to 1.8, YuniKorn leaves some pods that name it to the default scheduler.
bool IsScheduledByTheCore(const ApiPod& pod, const ClusterDump& dump) {
  if (!IsForYuniKorn(pod) || !dump.is_plugin) return IsForYuniKorn(pod);
  return !NamedApplicationOf(pod).empty() &&
         !ParseGoFlag(YuniKornAnnotation(pod.annotations, "ignore-application")).value_or(false);
}

void AddWhatItWaitsFor(const ApiPod& pod, PodTraits& traits) {
  traits.gates = pod.gates;
  traits.claims = pod.claims;
  // A DaemonSet pod's affinity is its required node.
  if (!pod.IsDaemon()) traits.node_affinity = pod.node_affinity;
  for (const HardConstraint& constraint : pod.constraints) traits.unmodelled.emplace(constraint.field);
  if (!pod.claims.empty() || pod.has_ephemeral_claim) traits.unmodelled.emplace("volumes");
  if (!pod.affinity.empty()) traits.unmodelled.emplace("podAffinity");
  if (!pod.anti_affinity.empty()) traits.unmodelled.emplace("podAntiAffinity");
  if (!pod.spread.empty()) traits.unmodelled.emplace("topologySpreadConstraints");
  if (!pod.PortsOnHost().empty()) traits.unmodelled.emplace("host ports");
}

PodTraits TraitsOf(const ApiPod& pod, const ClusterDump& dump) {
  const bool is_ours = IsScheduledByTheCore(pod, dump);
  PodTraits traits = {.name_space = pod.name_space,
                      .app = is_ours ? ApplicationOf(pod) : "",
                      .queue = std::string(QueueOf(pod)),
                      .task_group = std::string(YuniKornAnnotation(pod.annotations, "task-group-name")),
                      .gang_parameters = std::string(YuniKornAnnotation(pod.annotations, "schedulingPolicyParameters")),
                      .priority_class = pod.priority_class,
                      .selector = pod.selector,
                      .tolerations = pod.tolerations,
                      .priority = pod.priority.value_or(0),
                      .is_ours = is_ours,
                      .is_placeholder = is_ours && IsPlaceholder(pod),
                      .is_daemon = pod.IsDaemon(),
                      .is_static = pod.IsStatic(),
                      .may_preempt = pod.may_preempt,
                      .preemptible = AllowsPreemption(pod),
                      .controller = pod.ReplacedBy()};
  if (pod.state == PodState::kPending) AddWhatItWaitsFor(pod, traits);
  return traits;
}

// With the wrong list, every pod of the dump would look deleted.
void RequireSameCluster(const ClusterDump& dump, const std::vector<KubePod>& list, const std::string& file) {
  std::unordered_set<std::string_view> known;
  for (const DumpApp& app : dump.apps) {
    if (!app.IsLive()) continue;
    for (const DumpAllocation& ask : app.asks) known.insert(ask.uid);
    for (const DumpAllocation& allocation : app.allocations) known.insert(allocation.uid);
  }
  if (dump.cache) {
    for (const KubePod& pod : dump.cache->pods) known.insert(pod.uid);
  }
  if (std::ranges::any_of(list, [&](const KubePod& pod) { return known.contains(pod.uid); })) return;
  const auto is_on_an_unknown_node = [&](const KubePod& pod) {
    return pod.state == PodState::kRunning && pod.created < dump.taken &&
           std::ranges::count(dump.nodes, pod.node, &DumpNode::name) == 0;
  };
  if (known.empty() && std::ranges::none_of(list, is_on_an_unknown_node)) return;
  throw InputError({file}, fmt::format("is not a pod list of the cluster in {}: it has {}, and the dump has {}, with "
                                       "none in common. Was -A forgotten, or is kubectl's context another? Write it "
                                       "right after the dump, with kubectl get pods -A -o json",
                                       dump.file, Plural(list.size(), "pod"), Plural(known.size(), "pod")));
}

}  // namespace

KubePod KeepPod(const ApiPod& pod, ClusterDump& dump) {
  if (pod.uid.empty()) throw BadValue("a pod has no uid");
  KubePod kept = {.uid = dump.pool.Text(pod.uid),
                  .name = dump.pool.Text(pod.name),
                  .node = dump.pool.Text(pod.node),
                  .traits = &*dump.traits.insert(TraitsOf(pod, dump)).first,
                  .request = dump.pool.Amounts(pod.Request()),
                  .state = pod.state,
                  .is_terminating = pod.is_terminating,
                  .created = pod.created.empty() ? 0s : TimeOfText(pod.created)};
  if (const ApiCondition* scheduled = pod.Condition("PodScheduled")) {
    const Time changed = scheduled->changed.empty() ? 0s : TimeOfText(scheduled->changed);
    if (scheduled->status == "True") kept.scheduled = changed;
    if (scheduled->reason == "Unschedulable") kept.unschedulable = changed;
    kept.was_gated = scheduled->reason == "SchedulingGated";
  }
  const ApiCondition* ready = pod.Condition("Ready");
  if (ready != nullptr && (ready->reason == "PodCompleted" || ready->reason == "PodFailed"))
    kept.ended = TimeOfText(ready->changed);
  if (pod.state == PodState::kFailed && pod.reason == "ApplicationRejected")
    kept.rejection = dump.pool.Text(Trim(pod.message).empty() ? pod.reason : Trim(pod.message));
  return kept;
}

void AddPodList(ClusterDump& dump, std::string text, const std::string& file) {
  std::vector<KubePod> list;
  ReadPodList(AsUtf8(std::move(text), file), file, dump.pool.types,
              [&](const ApiPod& pod) { list.push_back(KeepPod(pod, dump)); });
  RequireSameCluster(dump, list, file);
  dump.listed_pods = std::move(list);
}

}  // namespace ykchaos
