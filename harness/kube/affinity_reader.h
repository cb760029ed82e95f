// Reads a pod's affinity and topology spread constraints, from YAML or JSON. It is a part of object_reader.cc.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "harness/kube/api_objects.h"
#include "harness/kube/either_syntax.h"

namespace ykchaos::either_syntax {

template <typename Value>
void AddRequirements(Value list, std::string_view key_prefix, LabelSelector& selector) {
  ForEachItem(list, [&](Value item) {
    LabelRequirement& requirement = selector.requirements.emplace_back();
    ForEachSetField(item, [&](std::string_view key, Value value) {
      if (key == "key") requirement.key = std::string(key_prefix).append(TextOf(value));
      if (key == "operator") requirement.op = kLabelOperators.Parse(TextOf(value));
      if (key == "values") ForEachItem(value, [&](Value text) { requirement.values.emplace_back(TextOf(text)); });
    });
    if (requirement.values.empty() !=
        (requirement.op == LabelOperator::kExists || requirement.op == LabelOperator::kDoesNotExist))
      throw BadValue(fmt::format("the operator {} {} values", kLabelOperators[requirement.op],
                                 requirement.values.empty() ? "needs" : "takes no"));
  });
}

// Takes a label selector, or a node selector term.
template <typename Value>
void AddSelector(Value object, LabelSelector& selector) {
  ForEachSetField(object, [&](std::string_view kind, Value value) {
    if (kind == "matchExpressions") AddRequirements(value, "", selector);
    if (kind == "matchFields") AddRequirements(value, ".", selector);
    if (kind != "matchLabels") return;
    ForEachField(value, [&](std::string_view key, Value text) {
      selector.requirements.push_back({std::string(key), LabelOperator::kIn, {std::string(TextOf(text))}});
    });
  });
}

// Reads the fields that a term and a spread constraint share. Returns whether this one is the label selector.
template <typename Value, typename Term>
bool ReadSelection(std::string_view key, Value value, Term& term) {
  if (key == "topologyKey") term.topology_key = TextOf(value);
  if (key == "labelSelector") AddSelector(value, term.selector);
  if (key == "matchLabelKeys" || key == "mismatchLabelKeys") {
    const LabelOperator op = key == "matchLabelKeys" ? LabelOperator::kIn : LabelOperator::kNotIn;
    ForEachItem(value, [&](Value own) { term.selector.requirements.push_back({std::string(TextOf(own)), op}); });
  }
  return key == "labelSelector";
}

template <typename Value>
void AddPodTerm(Value object, bool is_anti, ApiPod& pod) {
  PodTerm term = {.topology_key = ""};
  bool has_selector = false;
  ForEachSetField(object, [&](std::string_view key, Value value) {
    if (key == "namespaces") {
      ForEachItem(value, [&](Value name) { term.namespaces.emplace_back(TextOf(name)); });
    } else if (key == "namespaceSelector") {
      LabelSelector namespaces;
      AddSelector(value, namespaces);
      if (!namespaces.requirements.empty()) pod.constraints.push_back({"namespaceSelector", LineOf(value)});
      term.namespaces.emplace_back(kAllNamespaces);
    } else {
      has_selector |= ReadSelection(key, value, term);
    }
  });
  // A term with no selector matches no pod.
  if (has_selector) {
    (is_anti ? pod.anti_affinity : pod.affinity).push_back(std::move(term));
  } else if (!is_anti) {
    pod.constraints.push_back({"podAffinity with no labelSelector", LineOf(object)});
  }
}

// Only what is required is read: YuniKorn gives no weight to preferences.
template <typename Value>
void ReadAffinity(Value affinity, ApiPod& pod) {
  ForEachSetField(affinity, [&](std::string_view kind, Value rules) {
    IfSet(rules, "requiredDuringSchedulingIgnoredDuringExecution", [&](Value required) {
      if (kind == "podAffinity" || kind == "podAntiAffinity")
        ForEachItem(required, [&](Value term) { AddPodTerm(term, kind == "podAntiAffinity", pod); });
      if (kind != "nodeAffinity") return;
      pod.node_affinity.clear();
      IfSet(required, "nodeSelectorTerms", [&](Value terms) {
        ForEachItem(terms, [&](Value term) { AddSelector(term, pod.node_affinity.emplace_back()); });
      });
      if (pod.node_affinity.empty()) throw BadValue("a required node affinity needs at least one of nodeSelectorTerms");
    });
  });
}

template <typename Value>
void AddSpread(Value object, ApiPod& pod) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int32_t>::max();
  TopologySpread spread = {.topology_key = ""};
  bool is_hard = true;
  ForEachSetField(object, [&](std::string_view key, Value value) {
    ReadSelection(key, value, spread);
    if (key == "whenUnsatisfiable") is_hard = TextOf(value) != "ScheduleAnyway";
    if (key == "maxSkew") spread.max_skew = static_cast<int>(IntegerOf(value, 1, kMost));
    if (key == "minDomains") spread.min_domains = static_cast<int>(IntegerOf(value, 1, kMost));
    if (key == "nodeAffinityPolicy") spread.node_affinity_policy = kInclusionPolicies.Parse(TextOf(value));
    if (key == "nodeTaintsPolicy") spread.node_taints_policy = kInclusionPolicies.Parse(TextOf(value));
  });
  if (is_hard) pod.spread.push_back(std::move(spread));
}

}  // namespace ykchaos::either_syntax
