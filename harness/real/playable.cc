// Refuses a scenario that the simulator would play but a real API server would reject, such as one with a bad name.
#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/errors.h"
#include "harness/real/binary_run.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

struct Syntax {
  const char* pattern;
  std::size_t longest;
  const char* description;
};

// Room is left for the "-123456" of the ordinal.
constexpr Syntax kObjectName = {R"([a-z0-9]([-a-z0-9]*[a-z0-9])?)", 56, "lower-case letters, digits and -"};
constexpr Syntax kLabelValue = {R"(([A-Za-z0-9]([-\w.]*[A-Za-z0-9])?)?)", 63, "letters, digits and -_."};
constexpr Syntax kLabelKey = {R"(([-a-z0-9.]+/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?)", 253,
                              "letters, digits and -_./"};
constexpr Syntax kResourceName = {R"(cpu|memory|pods|ephemeral-storage|[-a-z0-9.]+/[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?)",
                                  253, "a name with a domain, such as example.com/gpu"};

void Require(const Syntax& syntax, std::string_view what, const std::string& text) {
  if (text.size() <= syntax.longest && RE2::FullMatch(text, syntax.pattern)) return;
  throw BadValue(fmt::format("Kubernetes refuses the {} '{}': it takes {}, in at most {} characters", what, text,
                             syntax.description, syntax.longest));
}

void RequireTypes(const Resources& amounts, const ResourceTypes& types) {
  for (const ResourceType type : amounts.types()) Require(kResourceName, "resource type", types.KubernetesName(type));
}

void RequireLabels(const Labels& labels) {
  for (const auto& [key, value] : labels) {
    Require(kLabelKey, "label", key);
    Require(kLabelValue, "label value", value);
  }
}

template <typename TaintsOrTolerations>
void RequireTaints(const TaintsOrTolerations& taints) {
  for (const auto& taint : taints) {
    if (!taint.key.empty()) Require(kLabelKey, "taint", taint.key);
    Require(kLabelValue, "taint value", std::optional<std::string>(taint.value).value_or(""));
  }
}

void RequireSelector(const LabelSelector& selector) {
  for (const LabelRequirement& requirement : selector.requirements) {
    if (requirement.key == kNodeNameField) continue;
    Require(kLabelKey, "label", requirement.key);
    for (const std::string& value : requirement.values) Require(kLabelValue, "label value", value);
  }
}

template <typename Terms>
void RequireTerms(const Terms& terms) {
  for (const auto& term : terms) {
    RequireSelector(term.selector);
    Require(kLabelKey, "topologyKey", term.topology_key);
  }
}

void RequireKeys(const Keys& keys) {
  for (const Key& key : keys) {
    if (const auto* labels = std::get_if<field::LabelMap>(&key.field)) RequireLabels(*labels->value);
    if (const auto* labels = std::get_if<field::OptionalLabelMap>(&key.field))
      RequireLabels(labels->value->value_or(Labels()));
    if (const auto* tolerations = std::get_if<field::TolerationList>(&key.field)) RequireTaints(*tolerations->value);
    if (const auto* taints = std::get_if<field::OptionalTaints>(&key.field))
      RequireTaints(taints->value->value_or(Taints()));
    if (const auto* terms = std::get_if<field::NodeTerms>(&key.field))
      std::ranges::for_each(*terms->value, RequireSelector);
    if (const auto* terms = std::get_if<field::PodTerms>(&key.field)) RequireTerms(*terms->value);
    if (const auto* spreads = std::get_if<field::SpreadList>(&key.field)) RequireTerms(*spreads->value);
  }
}

void RequirePod(const PodSpec& pod, const ResourceTypes& types) {
  constexpr std::int32_t kHighestUserPriority = 1'000'000'000;
  Require(kObjectName, "pod name", pod.name);
  Require(kObjectName, "namespace", pod.submitter.name_space);
  RequireTypes(pod.request, types);

  if (pod.priority > kHighestUserPriority) {
    throw BadValue(fmt::format("Kubernetes takes no priority above {}, and {} has {}", kHighestUserPriority, pod.name,
                               pod.priority));
  }
  if (!pod.gang) return;
  // The shim copies these into the names and labels of placeholders.
  Require(kObjectName, "gang's application name", pod.app);
  Require(kLabelValue, "gang's queue", pod.queue);
  for (const TaskGroup& group : pod.gang->groups) {
    Require(kObjectName, "task group name", group.name);
    RequireTypes(group.size, types);
    RequireKeys(KeysOf(group.relations));
  }
}

}  // namespace

void RequirePlayableOnBinary(const Scenario& scenario) {
  for (const NodeGroup* group : scenario.AllNodeGroups()) {
    Require(kObjectName, "node name", group->node.name);
    RequireTypes(group->node.capacity, scenario.types);
    RequireLabels(group->node.labels);
    RequireTaints(group->node.taints);
  }
  for (const Step& step : scenario.steps) RequireKeys(KeysOf(step.action));
  for (const EditNode* edit : ActionsOf<EditNode>(scenario)) RequireTypes(edit->capacity, scenario.types);
  std::map<std::string, std::pair<std::string, NamespaceQuota>> annotations = {{"default", {}}};
  for (const Submit* submit : ActionsOf<Submit>(scenario)) {
    RequirePod(submit->pod, scenario.types);
    const Submitter& submitter = submit->pod.submitter;
    const std::pair own(submitter.parent_queue, submitter.quota);
    if (annotations.emplace(submitter.name_space, own).first->second != own)
      throw BadValue(
          fmt::format("the namespace {} can have only one parentQueue and one namespaceQuota", submitter.name_space));
  }
}

}  // namespace ykchaos
