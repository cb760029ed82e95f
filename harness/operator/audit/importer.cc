#include "harness/operator/audit/importer.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text_file.h"
#include "core/model/config_validation.h"
#include "harness/operator/audit/anonymizer.h"
#include "harness/operator/audit/holds.h"
#include "harness/operator/audit/merge_applications.h"
#include "harness/operator/audit/pod_facts.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/scenario/submit_reader.h"
#include "harness/sim/simulate.h"
#include "harness/yunikorn/config/config_source.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

// By then the running pods are on the core's books.
constexpr Time kPendingAt = 5s;

// Gives unique names that Kubernetes accepts, so that the scenario also plays on a binary.
class NameMaker {
 public:
  std::string Make(std::string_view wanted) {
    std::string stem = Lower(wanted.substr(0, 48));
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    stem.erase(stem.find_last_not_of('-') + 1);
    if (stem.empty() || stem[0] == '-' || NamesPlaceholders(stem)) stem.insert(0, "x");
    std::string name = stem;
    while (!taken_.insert(name).second) name = fmt::format("{}-{}", stem, ++last_number_[stem] + 1);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_number_;
};

class Importer {
 public:
  Importer(const ClusterDump& dump, bool keeps_ages)
      : dump_(dump), facts_(GatherFacts(dump)), keeps_ages_(keeps_ages) {}

  ClusterTwin Import() {
    scenario_.name = "imported";
    scenario_.types = dump_.pool.types;
    if (const std::string notice = OtherReleaseNotice(dump_.file, dump_.release); !notice.empty())
      scenario_.notices.push_back(notice);
    scenario_.notices.insert(scenario_.notices.end(), facts_.notices.begin(), facts_.notices.end());
    AddNodes();
    for (const bool running : {true, false}) AddPods(running);
    ChooseQueues();
    for (const auto& [what, count] : left_out_)
      scenario_.notices.push_back(fmt::format("{}: {}", what, Plural(count, "pod")));
    if (!dump_.listed_pods)
      scenario_.notices.emplace_back(
          "without --pods tolerations are guessed from where pods run, volumes are unknown, and terminating pods count "
          "as running");
    ShareTaskGroups(scenario_.steps);
    return {std::move(scenario_), std::move(pod_names_)};
  }

 private:
  NodeSpec ImportNode(const DumpNode& node, const std::set<std::string>& selected) const {
    NodeSpec spec = SpecOfNode(node.name, dump_, facts_);
    spec.capacity = node.Totals(dump_.pool.types).capacity;
    std::erase_if(spec.labels, [&](const auto& label) { return !selected.contains(label.first); });
    return spec;
  }

  // Nodes that are alike, and named as a group's would be, become one.
  void AddNodes() {
    std::set<std::string> selected;
    for (const PodTraits& traits : dump_.traits) {
      for (const auto& [key, value] : traits.selector) selected.insert(key);
    }
    for (const auto& [affinity, label] : facts_.affinity_labels) selected.insert(label);
    std::vector<const DumpNode*> nodes;
    nodes.reserve(dump_.nodes.size());
    for (const DumpNode& node : dump_.nodes) nodes.push_back(&node);
    std::ranges::sort(nodes, {}, [](const DumpNode* node) {
      return std::tuple(node->name.substr(0, node->name.rfind('-')), node->name.size(), node->name);
    });
    NameMaker names;
    for (const DumpNode* node : nodes) {
      NodeSpec spec = ImportNode(*node, selected);
      taints_.insert(spec.taints.begin(), spec.taints.end());
      NodeGroup* group = scenario_.nodes.empty() ? nullptr : &scenario_.nodes.back();
      if (group != nullptr && group->NodeName(group->count) == node->name && group->node.capacity == spec.capacity &&
          group->node.labels == spec.labels && group->node.taints == spec.taints) {
        ++group->count;
      } else {
        spec.name = names.Make(node->name.ends_with("-0") ? node->name.substr(0, node->name.size() - 2) : node->name);
        group = &scenario_.nodes.emplace_back(NodeGroup{std::move(spec)});
      }
      const std::string& name = node_names_[node->name] = group->NodeName(group->count - 1);
      if (!node->is_schedulable) scenario_.steps.push_back({0s, ChangeNode{ChangeNode::How::kCordon, name}});
    }
  }

  const char* ReasonToLeaveOut(const PodFacts& pod, const PodSpec& spec) const {
    if (pod.object != nullptr && pod.object->is_terminating) return "left out, since they are terminating";
    const Hold hold = HoldOn(pod, dump_);
    if (hold == Hold::kGates) return "left out, since they have a scheduling gate";
    // A new pod or a gang's member has no ask anyway, so the lack of one says nothing about its volume claims.
    if (hold == Hold::kClaims && !spec.gang && dump_.taken - pod.created > kUsualPassage)
      return "left out, since the shim holds them back for a PersistentVolumeClaim";
    if (spec.placeholder) return "placeholders are left out, for a gang that has not started to make anew";
    const std::string_view node = pod.node.empty() ? spec.node : pod.node;
    if (!node.empty() && !node_names_.contains(node)) return "left out, since their node is unknown";
    return spec.daemon && node.empty() ? "left out, since the node of a DaemonSet pod with no ask is unknown" : nullptr;
  }

  void Adapt(PodSpec& spec, const PodFacts& pod) {
    const bool has_started =
        pod.app != nullptr && std::ranges::count(pod.app->allocations, false, &DumpAllocation::is_placeholder) > 0;
    const int group = spec.gang && !has_started && pod.node.empty() && !spec.daemon
                          ? spec.gang->FindGroup(spec.task_group)
                          : kNoTaskGroup;
    if (spec.gang && group != kNoTaskGroup && spec.gang->groups[group].min_member > 0) {
      spec.gang->groups = {spec.gang->groups[group]};
      spec.gang->groups[0].size += spec.request - spec.request;
      spec.gang->groups[0].size.Set(kPods, 1);
    } else {
      spec.gang.reset();
      spec.task_group.clear();
    }
    spec.request.Set(kPods, 1);
    spec.priority = std::max(spec.priority, std::numeric_limits<std::int32_t>::min() + 1);
    if (!spec.node.empty()) spec.node = node_names_.find(spec.node)->second;
    if (spec.submitter.groups == std::vector{spec.submitter.user}) spec.submitter.groups.clear();
    if (spec.submitter.user.empty()) spec.submitter.user = Submitter().user;
    // The API server gives these to every pod. They matter only if a node is down.
    for (const char* key : {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}) {
      if (!taints_.contains({key, "", TaintEffect::kNoExecute}))
        spec.tolerations.erase({key, std::nullopt, TaintEffect::kNoExecute});
    }
    if (pod.object == nullptr || spec.foreign || spec.daemon) return;
    const std::optional<Controller>& controller = pod.object->traits->controller;
    spec.recreate = controller.has_value();
    // A Job's count of failures and Spark's driver are not in a dump, so their pods just come back under new names.
    if (controller && controller != Controller::kStatefulSet) spec.controller = Controller::kReplicaSet;
  }

  // Pods that are alike become one submit, in the order of their oldest.
  void AddPods(bool running) {
    std::map<std::tuple<const DumpApp*, const PodTraits*, const Resources*, std::string>, std::size_t> steps;
    std::optional<Time> last_created;
    for (const PodFacts& pod : facts_.pods) {
      if (!pod.IsLive() || pod.node.empty() == running || (!running && !pod.IsOurs())) continue;
      PodSpec spec = SpecOf(pod, dump_);
      if (const char* reason = ReasonToLeaveOut(pod, spec)) {
        ++left_out_[reason];
        continue;
      }
      if (!running && pod.object != nullptr && !pod.object->traits->unmodelled.empty())
        ++left_out_["not modelled: pod affinity, spread, volumes or ports"];
      if (running && pod.IsOurs() && (!pod.is_allocated || pod.entry->is_marked))
        ++left_out_["forgotten or marked as victims, which the scenario's fresh scheduler undoes"];
      // Kubernetes dates a pod to the second.
      if (keeps_ages_ && running && std::exchange(last_created, pod.created) != pod.created) {
        steps.clear();
        last_start_ += 1s;
      }
      const auto [entry, is_new] = steps.try_emplace({pod.app, pod.object != nullptr ? pod.object->traits : nullptr,
                                                      pod.request, spec.node + "/" + spec.task_group},
                                                     scenario_.steps.size());
      if (is_new) {
        Adapt(spec, pod);
        spec.name = submit_names_.Make(spec.foreign ? "foreign" : spec.app + (running ? "" : "-pending"));
        if (spec.foreign) spec.app = spec.name;
        scenario_.steps.push_back({last_start_ + (running ? 0s : kPendingAt), Submit{std::move(spec), 0}});
      }
      Submit& submit = std::get<Submit>(scenario_.steps[entry->second].action);
      ++submit.count;
      if (keeps_ages_) pod_names_[submit.pod.name].push_back(fmt::format("{}/{}", pod.Namespace(), pod.Name()));
      if (running) submit.running.push_back(node_names_.find(pod.node)->second);
    }
  }

  // Whether the config as it is written puts each application where it is, with the limits that it has there.
  bool ReproducesTheQueues(const QueueConfig& config, const PartitionConfig& effective) const {
    Scenario trial = {.types = scenario_.types, .queues = std::make_shared<const QueueConfig>(config)};
    std::map<std::string, std::string> queue_of;
    std::set<std::tuple<std::string, std::string, std::vector<std::string>, std::string>> tried;
    for (const Submit* submit : ActionsOf<Submit>(scenario_)) {
      const PodSpec& pod = submit->pod;
      const Submitter& by = pod.submitter;
      if (!pod.foreign && tried.emplace(pod.queue, by.user, by.groups, by.name_space).second &&
          queue_of.emplace(pod.app, pod.queue).second)
        trial.steps.push_back({0s, Submit{{pod.name, pod.app, pod.queue, pod.submitter}}});
    }
    PromisedQueues written;
    PromisedQueues in_effect;
    written.Write(*config.DefaultPartition());
    in_effect.Write(effective);
    const History history = Simulate(trial, {}).history;
    for (const Event& event : history.events) {
      if (event.kind != EventKind::kAppPlaced ||
          queue_of[history.roster.Name(event.app)] != history.roster.Name(event.queue()))
        continue;
      const std::string& path = history.roster.Name(event.queue());
      if (written.Leaf(path).max.SameAmounts(in_effect.Leaf(path).max) &&
          written.Leaf(path).guaranteed.SameAmounts(in_effect.Leaf(path).guaranteed))
        queue_of.erase(history.roster.Name(event.app));
    }
    const std::vector<std::string> leaves = ConfiguredLeaves(effective);
    return std::ranges::none_of(queue_of, [&](const auto& app) { return std::ranges::count(leaves, app.second) > 0; });
  }

  void ChooseQueues() {
    PartitionConfig effective = EffectivePartition(dump_);
    if (dump_.config != nullptr && dump_.config->DefaultPartition() != nullptr) {
      QueueConfig written = {{*dump_.config->DefaultPartition()}};
      written.partitions[0].group_resolver.clear();
      scenario_.queues = std::make_shared<const QueueConfig>(written);
      if (IsValidQueueConfig(written, scenario_.types) && ReproducesTheQueues(written, effective)) return;
      scenario_.notices.emplace_back(
          "the config alone does not give the queues that the cluster has, so these are written out as they are, with "
          "no rules and open to all");
    }
    effective.placement_rules.clear();
    effective.group_resolver.clear();
    effective.root.quota.guaranteed = {};
    ForEachQueue(effective.root, [](QueueSpec& queue, const std::string&) {
      std::erase_if(queue.quota.properties, [](const auto& property) { return property.second == "default"; });
      queue.submit_acl = queue.admin_acl = "";
    });
    effective.root.submit_acl = "*";
    scenario_.queues = std::make_shared<const QueueConfig>(QueueConfig{{std::move(effective)}});
  }

  const ClusterDump& dump_;
  ClusterFacts facts_;
  bool keeps_ages_;
  Time last_start_{};
  Scenario scenario_;
  std::map<std::string, std::vector<std::string>> pod_names_;
  Taints taints_;
  NameMaker submit_names_;
  std::map<std::string, std::string, std::less<>> node_names_;
  std::map<std::string, std::size_t> left_out_;
};

// A cluster can be larger than a scenario may be, and namespace quotas can break a config's rules. Empty if all is
// well.
std::string WhyItCannotBeRead(const Scenario& scenario) {
  const std::string text = ScenarioText(scenario);
  if (text.size() > kMaxYamlBytes) return fmt::format("would be larger than {} MiB", kMaxYamlBytes >> 20);
  try {
    ParseScenario(text, "scenario", RefuseFile);
    return "";
  } catch (const InputError& error) {
    // The error's line number refers to generated text that the user never sees.
    const std::string_view message = error.what();
    return std::string(message.substr(message.find(": ") + 2));
  }
}

}  // namespace

ClusterTwin TwinOf(const ClusterDump& dump) { return Importer(dump, true).Import(); }

Scenario ImportCluster(const ClusterDump& dump, bool anonymous) {
  Scenario scenario = Importer(dump, false).Import().scenario;
  if (anonymous) Anonymize(scenario);
  std::string cause = WhyItCannotBeRead(scenario);
  // A long submit takes about this many YAML nodes, so with fewer steps the size is not the cause of the error.
  constexpr std::size_t kNodesOfASubmit = 100;
  const auto is_large = [&] { return scenario.steps.size() > kMaxYamlNodes / kNodesOfASubmit; };
  if (!cause.empty() && is_large()) {
    scenario.notices.push_back(fmt::format(
        "to fit a scenario file, {} were merged with others that are alike; this can change the order in which their "
        "pods are placed or evicted",
        Plural(MergeAlikeApplications(scenario), "application")));
    cause = WhyItCannotBeRead(scenario);
  }
  if (!cause.empty() && is_large())
    throw InputError({dump.file},
                     fmt::format("needs {} even with alike applications merged, which is too many for a scenario "
                                 "file: it {}. Import a dump from a quieter time, or write the main workloads as "
                                 "submits with a count. audit has no such limit",
                                 Plural(scenario.steps.size(), "step"), cause));
  if (!cause.empty()) throw InputError({dump.file}, "cannot be written as a scenario: " + cause);
  return scenario;
}

}  // namespace ykchaos
