#include "core/model/neighbourhood.h"

#include <algorithm>
#include <ranges>

namespace ykchaos {
namespace {

bool TermSelects(const PodSpec& owner, const PodTerm& term, const PodSpec& other) {
  const std::string& name_space = other.submitter.name_space;
  const bool is_in_namespace = term.namespaces.empty() ? name_space == owner.submitter.name_space
                                                       : std::ranges::any_of(term.namespaces, [&](const auto& name) {
                                                           return name == name_space || name == kAllNamespaces;
                                                         });
  return is_in_namespace && term.selector.Matches(other.relations.labels);
}

}  // namespace

// Kubernetes counts only a pod that matches all the terms.
bool IsDrawnTo(const PodSpec& pod, const PodSpec& other) {
  const std::vector<PodTerm>& terms = pod.relations.affinity;
  return !terms.empty() &&
         std::ranges::all_of(terms, [&](const PodTerm& term) { return TermSelects(pod, term, other); });
}

bool Neighbourhood::CountsFor(const TopologySpread& spread, const NamedNode& node) const {
  const auto has_key = [&](const TopologySpread& any) { return node.Label(any.topology_key) != nullptr; };
  return std::ranges::all_of(pod_.relations.spread, has_key) &&
         (spread.node_affinity_policy == InclusionPolicy::kIgnore || Selects(pod_, node)) &&
         (spread.node_taints_policy == InclusionPolicy::kIgnore ||
          FirstUntolerated(node.spec.taints, pod_.tolerations) == nullptr);
}

void Neighbourhood::AddNode(const NamedNode& node) {
  for (std::size_t i = 0; i < spread_counts_.size(); ++i) {
    const TopologySpread& spread = pod_.relations.spread[i];
    if (CountsFor(spread, node)) spread_counts_[i].emplace(*node.Label(spread.topology_key), 0);
  }
}

void Neighbourhood::AddPod(const PodSpec& other, const NamedNode& node, bool is_terminating) {
  if (IsDrawnTo(pod_, other)) {
    for (const PodTerm& term : pod_.relations.affinity) {
      if (const std::string* value = node.Label(term.topology_key)) wanted_.emplace(term.topology_key, *value);
    }
  }
  for (const auto& [owner, shunned] : {std::pair(&pod_, &other), std::pair(&other, &pod_)}) {
    for (const PodTerm& term : owner->relations.anti_affinity) {
      const std::string* value = node.Label(term.topology_key);
      if (value != nullptr && TermSelects(*owner, term, *shunned)) shunned_[term.topology_key].insert(*value);
    }
  }
  if (is_terminating || other.submitter.name_space != pod_.submitter.name_space) return;
  for (std::size_t i = 0; i < spread_counts_.size(); ++i) {
    const TopologySpread& spread = pod_.relations.spread[i];
    // Here, unlike in a term, an empty selector counts no pod.
    if (!spread.selector.requirements.empty() && spread.selector.Matches(other.relations.labels) &&
        CountsFor(spread, node))
      ++spread_counts_[i][*node.Label(spread.topology_key)];
  }
}

bool Neighbourhood::KeepsSpread(const NamedNode& node) const {
  for (std::size_t i = 0; i < spread_counts_.size(); ++i) {
    const TopologySpread& spread = pod_.relations.spread[i];
    const std::map<std::string, int>& counts = spread_counts_[i];
    const std::string* domain = node.Label(spread.topology_key);
    if (domain == nullptr) return false;
    const auto own = counts.find(*domain);
    const int with_pod =
        (own == counts.end() ? 0 : own->second) + (spread.selector.Matches(pod_.relations.labels) ? 1 : 0);
    const int fewest =
        std::cmp_less(counts.size(), spread.min_domains) ? 0 : std::ranges::min(counts | std::views::values);
    if (with_pod - fewest > spread.max_skew) return false;
  }
  return true;
}

bool Neighbourhood::MeetsAffinity(const NamedNode& node) const {
  // The first of a set of pods that want each other may go to any domain.
  const bool is_first = wanted_.empty() && IsDrawnTo(pod_, pod_);
  return std::ranges::all_of(pod_.relations.affinity, [&](const PodTerm& term) {
    const std::string* value = node.Label(term.topology_key);
    return value != nullptr && (is_first || wanted_.contains({term.topology_key, *value}));
  });
}

std::optional<Barrier> Neighbourhood::BarrierOn(const NamedNode& node) const {
  if (!MeetsAffinity(node)) return Barrier::kAffinity;
  for (const auto& [key, values] : shunned_) {
    const std::string* value = node.Label(key);
    if (value != nullptr && values.contains(*value)) return Barrier::kAntiAffinity;
  }
  if (!KeepsSpread(node)) return Barrier::kSpread;
  return std::nullopt;
}

}  // namespace ykchaos
