#include "harness/kube/pod_template.h"

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "harness/kube/object_reader.h"
#include "oracles/roster.h"

namespace ykchaos {
namespace {

// Examples and tests mostly run `sleep N`, which says how long they take.
std::optional<Duration> SleepTime(const ApiPod& pod) {
  if (std::ranges::count(pod.containers, ApiContainer::Role::kMain, &ApiContainer::role) != 1) return std::nullopt;
  const std::string& command =
      std::ranges::find(pod.containers, ApiContainer::Role::kMain, &ApiContainer::role)->command;
  int seconds = 0;
  if (!RE2::FullMatch(command, R"((?:(?:/\w+/)?(?:ba)?sh -c )?(?:/\w+/)?sleep (\d{1,6})s?\s*)", &seconds))
    return std::nullopt;
  return 1s * seconds;
}

// A scenario holds a selector as text, so it must have only what Kubernetes would take.
void RequireValid(const LabelSelector& selector, const YamlValue& where) {
  where.Placing([&] {
    if (LabelSelector::Parse(selector.Text()) != selector)
      throw BadValue(fmt::format("Kubernetes refuses a key or a value in the selector '{:.60}'", selector.Text()));
  });
}

template <typename Term>
std::vector<Term> Resolved(std::vector<Term> terms, const ApiPod& pod, const YamlValue& where) {
  for (Term& term : terms) {
    if (term.topology_key.empty())
      where.Fail(fmt::format("an affinity or a spread of {} has no topologyKey", pod.name));
    for (LabelRequirement& requirement : term.selector.requirements) {
      if (requirement.op >= LabelOperator::kGt) where.Fail("only a selector of nodes can have the operator Gt or Lt");
      const std::string* own = FindLabel(pod.labels, requirement.key);
      if (requirement.op <= LabelOperator::kNotIn && requirement.values.empty() && own != nullptr)
        requirement.values = {*own};
    }
    std::erase_if(term.selector.requirements,
                  [](const LabelRequirement& any) { return any.op <= LabelOperator::kNotIn && any.values.empty(); });
    RequireValid(term.selector, where);
  }
  return terms;
}

PodRelations RelationsOf(const ApiPod& pod, const YamlValue& where) {
  for (const HardConstraint& constraint : pod.constraints)
    RefuseAsNotModelled({where.file(), constraint.line}, fmt::format("the {} of {}", constraint.field, pod.name));
  for (const LabelSelector& term : pod.node_affinity) RequireValid(term, where);
  return {pod.labels, Resolved(pod.affinity, pod, where), Resolved(pod.anti_affinity, pod, where),
          Resolved(pod.spread, pod, where)};
}

class TemplateReader {
 public:
  TemplateReader(const ApiPod& source, const YamlValue& where, ManifestContext& context)
      : source_(source), where_(where), context_(context), pod_(context.usual) {}

  PodSpec Read(int at_once) {
    pod_.name = source_.name;
    pod_.request = source_.Request();
    pod_.priority = std::max(source_.priority.value_or(0), std::numeric_limits<std::int32_t>::min() + 1);
    pod_.may_preempt = source_.may_preempt;
    pod_.preemptible = AllowsPreemption(source_).value_or(true);
    pod_.tolerations = source_.tolerations;
    for (const Toleration& toleration : pod_.tolerations) where_.AsName(toleration.Text(), "a toleration");
    pod_.foreign = !IsForYuniKorn(source_);
    if (pod_.grace == 0s) pod_.grace = source_.grace.value_or(0s);
    if (!pod_.duration) pod_.duration = SleepTime(source_);
    ReadOwner();
    pod_.host_ports = source_.PortsOnHost();
    for (const HostPort& port : pod_.host_ports) where_.Placing([&] { return HostPort::Parse(port.Text()); });
    if (at_once > 0) {
      pod_.relations = RelationsOf(source_, where_);
      RefuseConstraints();
    }
    if (!source_.claims.empty() || source_.has_ephemeral_claim)
      context_.Warn(where_, fmt::format("the volume claim of {} is taken as bound, for any node", pod_.name));
    return pod_;
  }

  PodSpec ReadWithPlace(int at_once) {
    Read(at_once);
    if (!source_.node.empty()) {
      ReadPresetNode();
    } else if (pod_.foreign) {
      where_.Fail(
          fmt::format("not modelled: the scheduler {}, which places {} since YuniKorn's admission controller leaves it "
                      "alone in the "
                      "namespace {}. Give it a nodeName, or schedulerName: yunikorn",
                      source_.scheduler, pod_.name, source_.name_space));
    } else {
      pod_.selector = source_.selector;
      pod_.node_affinity = source_.node_affinity;
    }
    if (!pod_.foreign && !IsSet("service.disableGangScheduling")) ReadGang();
    return pod_;
  }

 private:
  std::string_view Annotation(std::string_view key) const { return YuniKornAnnotation(source_.annotations, key); }

  bool IsSet(const std::string& setting) const {
    const auto found = context_.settings.find(setting);
    return found != context_.settings.end() && ParseGoFlag(found->second).value_or(false);
  }

  YamlFile JsonIn(std::string_view key) const {
    return {std::string(Annotation(key)),
            fmt::format("{}:{} (the annotation {})", where_.file(), where_.line(), key),
            {.takes_repeated_keys = true}};
  }

  void ReadOwner() {
    Submitter& submitter = pod_.submitter;
    submitter.name_space = where_.AsName(source_.name_space, "the namespace");
    const NamespaceRules& rules = context_.namespaces[source_.name_space];
    if (!rules.parent_queue.empty()) submitter.parent_queue = rules.parent_queue;
    submitter.quota = rules.quota;
    pod_.app = pod_.foreign ? pod_.name : where_.AsName(ApplicationInScenario(), "the application's id");
    pod_.queue = Trim(QueueOf(source_));

    // It is the admission controller that tells YuniKorn who applied the manifest.
    if (IsSet("admissionController.accessControl.bypassAuth")) {
      submitter.user = Submitter().user;
      submitter.groups.clear();
    }
    if (const auto user = source_.labels.find("yunikorn.apache.org/username");
        user != source_.labels.end() && !user->second.empty())
      submitter.user = where_.AsName(user->second, "the user");
    if (Annotation("user.info").empty()) return;
    const YamlFile json = JsonIn("user.info");
    const YamlValue info = YamlValue::Only(json, "the annotation").IgnoringCase();
    submitter.user = info.TextOr("user").empty() ? Submitter().user : info.Get("user").Name();
    const std::optional<YamlValue> groups = info.Find("groups");
    submitter.groups = groups ? groups->Texts() : std::vector<std::string>();
  }

  // The shim would build this id from the pod's UID, which does not exist yet. The suffix tells the run to build it
  // later.
  std::string ApplicationInScenario() const {
    if (!HasOwnApplication(source_, context_.settings)) return ApplicationOf(source_, context_.settings);
    const std::string_view named = NamedApplicationOf(source_);
    return named.empty() ? fmt::format("{:.26}{}", source_.name_space, kOwnApplicationSuffix) : std::string(named);
  }

  // A pod with a nodeName bypasses the scheduler, so neither a cordon nor a NoSchedule taint keeps it off the node.
  void ReadPresetNode() {
    const std::size_t dash = source_.node.rfind('-');
    const int ordinal = ParseNumber<int>(source_.node.substr(dash + 1)).value_or(0);
    for (const JoiningNodes& group : context_.node_groups) {
      if (ordinal >= group.nodes->count || group.nodes->NodeName(ordinal) != source_.node) continue;
      const Taints evicting = EvictingAmong(group.nodes->node.taints);
      if (!SelectsNode(source_, {source_.node, group.nodes->node}) ||
          FirstUntolerated(evicting, pod_.tolerations) != nullptr) {
        where_.Fail(
            fmt::format("the kubelet of {} would refuse {}, whose nodeName goes against its selector, its "
                        "affinity or a NoExecute taint",
                        source_.node, pod_.name));
      }
      pod_.node = source_.node;
      pod_.bound = !pod_.foreign;
      return;
    }
    std::vector<std::string> names;
    for (const JoiningNodes& group : context_.node_groups) {
      for (int i = 0; i < group.nodes->count; ++i) names.push_back(group.nodes->NodeName(i));
    }
    where_.Fail(UnknownName("node", source_.node, std::vector<std::string_view>(names.begin(), names.end())));
  }

  // Returns nothing if the shim would ignore the whole annotation.
  std::optional<Gang> ReadTaskGroups() const {
    Gang gang;
    const YamlFile json = JsonIn("task-groups");
    for (const YamlValue& item : YamlValue::Only(json, "the annotation").Items()) {
      const std::optional<YamlValue> members = item.Find("minMember");
      if (item.TextOr("name").empty() || !item.Find("minResource") || !members || members->Real() < 1) {
        context_.Warn(where_, fmt::format("YuniKorn ignores the task groups of {}: one lacks a name, minMember or "
                                          "minResource",
                                          pod_.name));
        return std::nullopt;
      }
      TaskGroup& group = gang.groups.emplace_back(TaskGroupLike(ReadPod(item, context_.types), where_));
      group.min_member = static_cast<int>(members->Integer(1, kMaxPods));
      group.size = ReadQuantities(item.Get("minResource"), context_.types);
      group.size.Set(kPods, 1);
    }
    ApplyGangParameters(Annotation("schedulingPolicyParameters"), gang);
    return gang.groups.empty() ? std::nullopt : std::optional(gang);
  }

  void ReadGang() {
    const bool starts_gang = !Annotation("task-groups").empty() && !context_.gangs.contains(pod_.app);
    if (const std::optional<Gang> own = starts_gang ? ReadTaskGroups() : std::nullopt) context_.gangs[pod_.app] = *own;
    const auto gang = context_.gangs.find(pod_.app);
    if (gang == context_.gangs.end()) return;
    if (pod_.app.ends_with(kOwnApplicationSuffix))
      RefuseAsNotModelled(PlaceOf(where_),
                          fmt::format("the task-groups of {}, with an application for each pod", pod_.name));
    if (const std::string group(Annotation("task-group-name")); gang->second.FindGroup(group) != kNoTaskGroup) {
      pod_.task_group = group;
      pod_.gang = gang->second;
    } else if (starts_gang) {
      RefuseAsNotModelled(PlaceOf(where_),
                          fmt::format("the task-groups of {}, whose task-group-name is none of them", pod_.name));
    }
  }

  void RefuseConstraints() const {
    const auto named = [&](std::string_view field) { return fmt::format("the {} of {}", field, pod_.name); };
    if (!source_.gates.empty()) RefuseAsNotModelled(PlaceOf(where_), named("schedulingGates"));
    if (source_.deadline && *source_.deadline < std::min(pod_.duration.value_or(kNever), context_.Horizon()))
      RefuseAsNotModelled(PlaceOf(where_), named("activeDeadlineSeconds"));
  }

  const ApiPod& source_;
  const YamlValue& where_;
  ManifestContext& context_;
  PodSpec pod_;
};

}  // namespace

PodSpec SpecOf(const ApiPod& pod, int at_once, const YamlValue& where, ManifestContext& context) {
  return TemplateReader(pod, where, context).ReadWithPlace(at_once);
}

PodSpec DaemonSpecOf(const ApiPod& pod, const YamlValue& where, ManifestContext& context) {
  PodSpec spec = TemplateReader(pod, where, context).Read(1);
  spec.daemon = true;
  return spec;
}

bool SelectsNode(const ApiPod& pod, const NamedNode& node) {
  return Selects({.selector = pod.selector, .node_affinity = pod.node_affinity}, node);
}

TaskGroup TaskGroupLike(const ApiPod& like, const YamlValue& where) {
  return {.name = where.AsName(like.name, "a task group's name"),
          .selector = like.selector,
          .tolerations = like.tolerations,
          .node_affinity = like.node_affinity,
          .relations = RelationsOf(like, where)};
}

}  // namespace ykchaos
