#include "harness/kube/affinity_writer.h"

#include <algorithm>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace ykchaos {
namespace {

constexpr const char* kRequiredAffinity = "requiredDuringSchedulingIgnoredDuringExecution";

nlohmann::json SelectorJson(const LabelSelector& selector) {
  nlohmann::json json = nlohmann::json::object();
  for (const auto& [key, op, values] : selector.requirements) {
    const bool is_field = key.starts_with('.');
    nlohmann::json& item = json[is_field ? "matchFields" : "matchExpressions"].emplace_back();
    item = {{"key", key.substr(is_field ? 1 : 0)}, {"operator", kLabelOperators[op]}};
    if (!values.empty()) item["values"] = values;
  }
  return json;
}

nlohmann::json TermJson(const PodTerm& term) {
  nlohmann::json json = {{"labelSelector", SelectorJson(term.selector)}, {"topologyKey", term.topology_key}};
  if (std::ranges::count(term.namespaces, kAllNamespaces) > 0) {
    json["namespaceSelector"] = nlohmann::json::object();
  } else if (!term.namespaces.empty()) {
    json["namespaces"] = term.namespaces;
  }
  return json;
}

nlohmann::json SpreadJson(const TopologySpread& spread) {
  return {{"labelSelector", SelectorJson(spread.selector)},
          {"topologyKey", spread.topology_key},
          {"whenUnsatisfiable", "DoNotSchedule"},
          {"maxSkew", spread.max_skew},
          {"minDomains", spread.min_domains},
          {"nodeAffinityPolicy", kInclusionPolicies[spread.node_affinity_policy]},
          {"nodeTaintsPolicy", kInclusionPolicies[spread.node_taints_policy]}};
}

nlohmann::json TolerationsJson(const PodSpec& pod) {
  nlohmann::json tolerations = nlohmann::json::array();
  for (const Toleration& toleration : pod.tolerations) {
    nlohmann::json& item = tolerations.emplace_back();
    item = {{"key", toleration.key}, {"operator", toleration.value ? "Equal" : "Exists"}};
    if (toleration.value) item["value"] = *toleration.value;
    if (toleration.effect) item["effect"] = kTaintEffects[*toleration.effect];
  }
  if (pod.daemon) tolerations.push_back({{"key", "node.kubernetes.io/unschedulable"}, {"operator", "Exists"}});
  return tolerations;
}

}  // namespace

void WritePlacement(const PodSpec& pod, const std::string& own_node, nlohmann::json& spec) {
  spec["nodeSelector"] = pod.selector;
  if (!pod.node.empty() && !pod.IsCreatedOnNode() && !pod.daemon) spec["nodeSelector"][kHostnameLabel] = pod.node;
  spec["tolerations"] = TolerationsJson(pod);

  NodeAffinity terms = pod.node_affinity;
  if (pod.daemon) {
    if (terms.empty()) terms.emplace_back();
    for (LabelSelector& term : terms)
      term.requirements.push_back({std::string(kNodeNameField), LabelOperator::kIn, {own_node}});
  }
  for (const LabelSelector& term : terms)
    spec["affinity"]["nodeAffinity"][kRequiredAffinity]["nodeSelectorTerms"].push_back(SelectorJson(term));
  for (const PodTerm& term : pod.relations.affinity)
    spec["affinity"]["podAffinity"][kRequiredAffinity].push_back(TermJson(term));
  for (const PodTerm& term : pod.relations.anti_affinity)
    spec["affinity"]["podAntiAffinity"][kRequiredAffinity].push_back(TermJson(term));
  for (const TopologySpread& spread : pod.relations.spread)
    spec["topologySpreadConstraints"].push_back(SpreadJson(spread));
}

}  // namespace ykchaos
