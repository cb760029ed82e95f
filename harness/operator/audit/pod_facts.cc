#include "harness/operator/audit/pod_facts.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/explain.h"

namespace ykchaos {
namespace {

class FactGatherer {
 public:
  explicit FactGatherer(const ClusterDump& dump) : dump_(dump) {}

  ClusterFacts Gather() {
    AddTheCores();
    if (dump_.cache) {
      for (const KubePod& pod : dump_.cache->pods) Of(pod.uid).cached = Of(pod.uid).object = &pod;
    }
    for (PodFacts& pod : facts_.pods) BelieveTheDump(pod);
    if (dump_.listed_pods) BelieveTheList(*dump_.listed_pods);
    LinkApplications();
    LabelAffinities();
    if (dump_.cache) InferTolerations(*dump_.cache);
    std::ranges::stable_sort(facts_.pods, {}, [](const PodFacts& pod) {
      return std::tuple(pod.created, pod.entry == nullptr || !pod.entry->is_originator, pod.Name());
    });
    for (std::size_t i = 0; i < facts_.pods.size(); ++i) facts_.by_uid[facts_.pods[i].uid] = i;
    return std::move(facts_);
  }

 private:
  PodFacts& Of(std::string_view uid) {
    const auto [entry, is_new] = facts_.by_uid.try_emplace(uid, facts_.pods.size());
    if (is_new) facts_.pods.push_back({uid});
    return facts_.pods[entry->second];
  }

  void AddTheCores() {
    for (const DumpApp& app : dump_.apps) {
      if (!app.IsLive()) continue;
      for (const auto& [list, flag] :
           {std::pair(&app.asks, &PodFacts::is_ask), {&app.allocations, &PodFacts::is_allocated}}) {
        for (const DumpAllocation& entry : *list) {
          PodFacts& pod = Of(entry.uid);
          pod.app = &app;
          pod.entry = &entry;
          pod.*flag = true;
        }
      }
    }
    for (const DumpNode& node : dump_.nodes) {
      for (const std::string_view uid : node.allocations) Of(uid);
      for (const DumpAllocation& entry : node.foreign) Of(entry.uid).foreign = &entry;
    }
  }

  static void Believe(PodFacts& pod, const KubePod& object, bool is_bound) {
    pod.created = object.created;
    pod.state = object.state;
    pod.node = is_bound ? object.node : "";
    if (is_bound) pod.bound = std::max(object.created, object.scheduled == kNever ? 0s : object.scheduled);
    if (pod.request == nullptr) pod.request = object.request;
  }

  void BelieveTheDump(PodFacts& pod) const {
    static const Resources kUnknownSize = {{kPods, 1}};
    if (const DumpAllocation* entry = pod.entry != nullptr ? pod.entry : pod.foreign) {
      pod.request = entry->size;
      pod.created = entry->created;
      if (!dump_.cache && !entry->node.empty()) {
        pod.node = entry->node;
        pod.state = PodState::kRunning;
        pod.bound = entry->created;
      }
    }
    if (const KubePod* cached = pod.cached) {
      // The cache writes a node on a pod before its bind, but never one that it does not know.
      const bool may_await_bind = cached->traits->is_ours && cached->scheduled == kNever &&
                                  cached->state == PodState::kPending && dump_.cache &&
                                  dump_.cache->nodes.contains(cached->node);
      Believe(pod, *cached, !cached->node.empty() && !may_await_bind);
    } else if (dump_.cache || pod.request == nullptr) {
      pod.state = PodState::kDeleted;
    }
    if (pod.request == nullptr) pod.request = &kUnknownSize;
  }

  void BelieveTheList(const std::vector<KubePod>& list) {
    Time newest = 0s;
    std::set<std::string_view> namespaces;
    for (const KubePod& listed : list) {
      newest = std::max(newest, listed.created);
      namespaces.insert(listed.traits->name_space);
      const bool is_in_dump = facts_.by_uid.contains(listed.uid);
      const bool has_ended = listed.state != PodState::kPending && listed.state != PodState::kRunning;
      if (!is_in_dump &&
          (has_ended || listed.created >= dump_.taken - 1s || (!listed.traits->is_ours && listed.node.empty())))
        continue;
      PodFacts& pod = Of(listed.uid);
      pod.object = &listed;
      pod.is_covered_by_list = true;
      const bool was_bound_later =
          listed.scheduled != kNever && listed.scheduled >= dump_.taken - 1s && !pod.is_allocated && pod.node.empty();
      Believe(pod, listed, !listed.node.empty() && !was_bound_later);
      if (was_bound_later) pod.state = PodState::kPending;
      if (has_ended && listed.ended != kNever && listed.ended >= dump_.taken - 1s) pod.state = PodState::kRunning;
    }
    AccountForUnlisted(namespaces, newest);
  }

  // A pod that the list lacks has been deleted, unless the list could not have had it.
  void AccountForUnlisted(const std::set<std::string_view>& namespaces, Time newest) {
    std::set<std::string> other_namespaces;
    std::vector<PodFacts*> missing;
    std::size_t listed = 0;
    for (PodFacts& pod : facts_.pods) {
      if (pod.is_covered_by_list) {
        ++listed;
      } else if (!pod.Namespace().empty() && !namespaces.contains(pod.Namespace())) {
        other_namespaces.emplace(pod.Namespace());
      } else if (pod.created > newest && pod.created > dump_.taken - 10min && pod.cached != nullptr &&
                 (pod.entry == nullptr || !pod.entry->is_marked)) {
        facts_.list_is_older = true;
      } else {
        missing.push_back(&pod);
      }
    }
    if (facts_.list_is_older) facts_.notices.emplace_back("the pod list is older than the dump; fetch it right after");
    if (!other_namespaces.empty())
      facts_.notices.push_back(fmt::format("the pod list has no pod of {}; was it written with -A?",
                                           JoinSome(std::vector(other_namespaces.begin(), other_namespaces.end()))));
    if (missing.size() > listed) {
      facts_.notices.push_back(
          fmt::format("the pod list lacks {} of the dump, which is most of them, so they were not taken for deleted; "
                      "was it written with a selector, or much later?",
                      Plural(missing.size(), "pod")));
      return;
    }
    for (PodFacts* pod : missing) {
      pod->is_covered_by_list = true;
      pod->state = PodState::kDeleted;
    }
  }

  void LabelAffinities() {
    for (PodFacts& pod : facts_.pods) {
      if (pod.object == nullptr || !pod.node.empty() || !pod.IsOurs()) continue;
      const NodeAffinity& affinity = pod.object->traits->node_affinity;
      if (affinity.empty()) continue;
      const std::string next = fmt::format("{}{}", kAffinityLabel, facts_.affinity_labels.size() + 1);
      pod.affinity_label = facts_.affinity_labels.try_emplace(affinity, next).first->second;
    }
  }

  // The shim's cache has no tolerations. A pod probably has those that let others onto their nodes: those with the
  // same node selector or, if it has none, of the same application.
  void InferTolerations(const ShimCacheDump& cache) {
    for (PodFacts& pod : facts_.pods) {
      if (pod.cached == nullptr || pod.IsListed() || !pod.IsOurs()) continue;
      const PodTraits& traits = *pod.cached->traits;
      Tolerations& likely =
          facts_.likely_tolerations[{traits.selector.empty() ? std::string_view(traits.app) : "", traits.selector}];
      pod.likely_tolerations = &likely;
      const auto node = cache.nodes.find(pod.node);
      if (node == cache.nodes.end()) continue;
      for (const Taint& taint : node->second.taints) {
        // These taints are added when a node fails or is about to be removed, so its pods need not tolerate them.
        const bool came_later = taint.key.starts_with("node.kubernetes.io/") ||
                                taint.key.starts_with("karpenter.sh/") || taint.key == "ToBeDeletedByClusterAutoscaler";
        if (!came_later) likely.insert({taint.key, taint.value, taint.effect});
      }
    }
  }

  // A pod that the core has no entry for still belongs to the application that it names.
  void LinkApplications() {
    std::unordered_map<std::string_view, const DumpApp*> by_id;
    for (const DumpApp& app : dump_.apps) {
      if (const DumpApp*& known = by_id[app.id]; known == nullptr || !known->IsLive()) known = &app;
    }
    for (PodFacts& pod : facts_.pods) {
      if (pod.app != nullptr || pod.object == nullptr || !pod.IsOurs()) continue;
      if (const auto found = by_id.find(pod.object->traits->app); found != by_id.end()) pod.app = found->second;
    }
  }

  const ClusterDump& dump_;
  ClusterFacts facts_;
};

QueueSpec EffectiveQueue(const DumpQueue& queue, const QueueSpec* configured) {
  QueueSpec spec = queue.spec;
  if (configured != nullptr) {
    spec.limits = configured->limits;
    spec.submit_acl = configured->submit_acl;
    spec.admin_acl = configured->admin_acl;
  }
  for (const DumpQueue& child : queue.children)
    spec.children.push_back(
        EffectiveQueue(child, configured == nullptr ? nullptr : configured->FindChild(child.spec.name)));
  std::ranges::sort(spec.children, {}, &QueueSpec::name);
  return spec;
}

}  // namespace

std::string_view PodFacts::Name() const {
  if (object != nullptr) return object->name;
  const DumpAllocation* named = entry != nullptr ? entry : foreign;
  return named != nullptr && !named->name.empty() ? named->name : uid;
}

std::string_view PodFacts::Namespace() const {
  if (object != nullptr) return object->traits->name_space;
  const DumpAllocation* named = entry != nullptr ? entry : foreign;
  return named != nullptr ? named->name_space : "";
}

std::string_view PodFacts::TaskGroupName() const {
  if (entry != nullptr) return entry->task_group;
  return object != nullptr ? std::string_view(object->traits->task_group) : "";
}

ClusterFacts GatherFacts(const ClusterDump& dump) { return FactGatherer(dump).Gather(); }

PartitionConfig EffectivePartition(const ClusterDump& dump) {
  const PartitionConfig* configured = dump.config == nullptr ? nullptr : dump.config->DefaultPartition();
  PartitionConfig partition = configured == nullptr ? PartitionConfig() : *configured;
  if (dump.root) partition.root = EffectiveQueue(*dump.root, configured == nullptr ? nullptr : &configured->root);
  partition.root.name = "root";
  return partition;
}

NodeSpec SpecOfNode(const std::string& name, const ClusterDump& dump, const ClusterFacts& facts) {
  NodeSpec spec;
  if (dump.cache && dump.cache->nodes.contains(name)) spec = dump.cache->nodes.at(name);
  for (const auto& [affinity, label] : facts.affinity_labels) {
    if (Admits(affinity, {name, spec})) spec.labels[label] = "admits";
  }
  return spec;
}

PodSpec SpecOf(const PodFacts& pod, const ClusterDump& dump) {
  static const PodTraits kUsual;
  const PodTraits& traits = pod.object != nullptr ? *pod.object->traits : kUsual;
  const bool has_opted_out = dump.cache && dump.cache->opted_out_classes.contains(traits.priority_class);
  const DumpAllocation* entry = pod.entry != nullptr ? pod.entry : pod.foreign;
  PodSpec spec = {.app = pod.app != nullptr ? pod.app->id : traits.app,
                  .queue = pod.app != nullptr && pod.app->IsLive() ? pod.app->queue : traits.queue,
                  .submitter = pod.app != nullptr ? pod.app->submitter : Submitter(),
                  .request = pod.Request(),
                  .priority = entry != nullptr ? entry->priority : traits.priority,
                  .preemptible = traits.preemptible.value_or(!has_opted_out),
                  .may_preempt = traits.may_preempt,
                  .selector = traits.selector,
                  .tolerations = pod.likely_tolerations != nullptr ? *pod.likely_tolerations : traits.tolerations,
                  .daemon = traits.is_daemon,
                  .foreign = !pod.IsOurs(),
                  .is_static = traits.is_static && !pod.IsOurs() && !traits.is_daemon,
                  .task_group = std::string(pod.TaskGroupName()),
                  .placeholder = pod.IsPlaceholder()};
  if (!pod.Namespace().empty()) spec.submitter.name_space = pod.Namespace();
  if (pod.entry != nullptr && !pod.entry->required_node.empty()) {
    spec.daemon = true;
    spec.node = pod.entry->required_node;
  }
  if (!pod.affinity_label.empty()) spec.selector.emplace(pod.affinity_label, "admits");
  if (pod.app != nullptr && pod.app->IsLive() && !pod.app->task_groups.empty()) {
    Gang& gang = spec.gang.emplace(Gang{pod.app->task_groups});
    ApplyGangParameters(traits.gang_parameters, gang);
  }
  return spec;
}

}  // namespace ykchaos
