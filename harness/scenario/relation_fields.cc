#include "harness/scenario/relation_fields.h"

#include <algorithm>
#include <limits>
#include <string>

#include "core/base/yaml_writer.h"

namespace ykchaos {
namespace {

LabelSelector ReadPodSelector(const YamlValue& term) {
  const YamlValue text = term.Get("selector");
  if (text.IsMap()) text.Fail("write the selector as kubectl takes it, such as 'app=web'");
  LabelSelector selector = text.Parsed(LabelSelector::Parse);
  for (const LabelRequirement& requirement : selector.requirements) {
    if (requirement.op >= LabelOperator::kGt || requirement.key.starts_with('.'))
      text.Fail("only a selector of nodes can compare numbers or name a field");
  }
  return selector;
}

std::string ReadTopologyKey(const YamlValue& term) {
  const std::optional<YamlValue> key = term.Find("topologyKey");
  return key ? key->Name() : kHostnameLabel;
}

}  // namespace

NodeAffinity ReadNodeAffinity(const YamlValue& yaml) {
  if (yaml.IsMap()) yaml.Fail("write each term of nodeAffinity as kubectl takes a selector, such as 'zone in (a,b)'");
  NodeAffinity affinity;
  for (const YamlValue& term : yaml.IsList() ? yaml.Items() : std::vector{yaml}) {
    for (const auto& [key, op, values] : affinity.emplace_back(term.Parsed(LabelSelector::Parse)).requirements) {
      if (key.starts_with('.') && (key != kNodeNameField || op > LabelOperator::kNotIn || values.size() != 1))
        term.Fail("the only field is a node's name: write .metadata.name=NODE or .metadata.name!=NODE");
    }
  }
  return affinity;
}

std::vector<PodTerm> ReadPodTerms(const YamlValue& list) {
  std::vector<PodTerm> terms;
  for (const YamlValue& item : list.Items()) {
    item.AllowKeys({"selector", "topologyKey", "namespaces"});
    PodTerm& term = terms.emplace_back(PodTerm{ReadPodSelector(item), ReadTopologyKey(item)});
    for (const YamlValue& name : item.ItemsOf("namespaces")) term.namespaces.push_back(name.Name());
  }
  return terms;
}

std::vector<TopologySpread> ReadSpreads(const YamlValue& list) {
  constexpr int kMost = std::numeric_limits<int>::max();
  const auto policy_of = [](const std::string& name) { return kInclusionPolicies.Parse(name); };
  std::vector<TopologySpread> spreads;
  for (const YamlValue& item : list.Items()) {
    item.AllowKeys({"selector", "topologyKey", "maxSkew", "minDomains", "nodeAffinityPolicy", "nodeTaintsPolicy"});
    TopologySpread spread = {ReadPodSelector(item), ReadTopologyKey(item)};
    if (std::ranges::count(spreads, spread.topology_key, &TopologySpread::topology_key) > 0)
      item.Fail("Kubernetes takes only one spread constraint for the topologyKey " + spread.topology_key);
    if (const auto skew = item.Find("maxSkew")) spread.max_skew = static_cast<int>(skew->Integer(1, kMost));
    if (const auto domains = item.Find("minDomains")) spread.min_domains = static_cast<int>(domains->Integer(1, kMost));
    if (const auto policy = item.Find("nodeAffinityPolicy")) spread.node_affinity_policy = policy->Parsed(policy_of);
    if (const auto policy = item.Find("nodeTaintsPolicy")) spread.node_taints_policy = policy->Parsed(policy_of);
    spreads.push_back(std::move(spread));
  }
  return spreads;
}

void WritePodTerms(YamlWriter& out, std::string_view key, const std::vector<PodTerm>& terms) {
  out.List(key, YamlWriter::Style::kOneLine, terms, [&](const PodTerm& term) {
    out.Map("", YamlWriter::Style::kOneLine, [&] {
      out.Field("selector", term.selector);
      out.FieldUnless("topologyKey", term.topology_key, kHostnameLabel);
      out.List("namespaces", term.namespaces);
    });
  });
}

void WriteSpreads(YamlWriter& out, std::string_view key, const std::vector<TopologySpread>& spreads) {
  const TopologySpread usual;
  out.List(key, YamlWriter::Style::kOneLine, spreads, [&](const TopologySpread& spread) {
    out.Map("", YamlWriter::Style::kOneLine, [&] {
      out.Field("selector", spread.selector);
      out.FieldUnless("topologyKey", spread.topology_key, usual.topology_key);
      out.FieldUnless("maxSkew", spread.max_skew, usual.max_skew);
      out.FieldUnless("minDomains", spread.min_domains, usual.min_domains);
      out.FieldUnless("nodeAffinityPolicy", kInclusionPolicies[spread.node_affinity_policy],
                      kInclusionPolicies[usual.node_affinity_policy]);
      out.FieldUnless("nodeTaintsPolicy", kInclusionPolicies[spread.node_taints_policy],
                      kInclusionPolicies[usual.node_taints_policy]);
    });
  });
}

}  // namespace ykchaos
