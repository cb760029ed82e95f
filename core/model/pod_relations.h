// The fields by which one pod's place depends on where other pods are: host ports, required pod affinity and
// anti-affinity, and topology spread. neighbourhood.h says what they allow.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/label_selector.h"

namespace ykchaos {

inline constexpr const char* kHostnameLabel = "kubernetes.io/hostname";
inline constexpr const char* kOsLabel = "kubernetes.io/os";

enum class PortProtocol : std::uint8_t { kTcp, kUdp, kSctp };
inline constexpr auto kPortProtocols = NameEnum<PortProtocol>("protocol", "TCP", "UDP", "SCTP");

struct HostPort {
  // From [ADDRESS:]PORT[/PROTOCOL]. Throws BadValue.
  static HostPort Parse(std::string_view text);
  std::string Text() const;
  auto operator<=>(const HostPort&) const = default;

  int number = 0;
  PortProtocol protocol = PortProtocol::kTcp;
  // Empty stands for every address of the node.
  std::string address;
};
using HostPorts = std::set<HostPort>;

// Whether two pods with these ports cannot share a node.
bool Clash(const HostPorts& one, const HostPorts& other);

inline constexpr const char* kAllNamespaces = "*";

// Some pods, and what counts as near them: the nodes with the same value of the label `topology_key` form a domain.
struct PodTerm {
  auto operator<=>(const PodTerm&) const = default;

  LabelSelector selector;
  std::string topology_key = kHostnameLabel;
  // Empty stands for the namespace of the pod that has the term.
  std::vector<std::string> namespaces;
};

enum class InclusionPolicy : std::uint8_t { kHonor, kIgnore };
inline constexpr auto kInclusionPolicies = NameEnum<InclusionPolicy>("policy", "Honor", "Ignore");

// A topology spread constraint with `whenUnsatisfiable: DoNotSchedule`.
struct TopologySpread {
  auto operator<=>(const TopologySpread&) const = default;

  LabelSelector selector;
  std::string topology_key = kHostnameLabel;
  int max_skew = 1;
  int min_domains = 1;
  // Whether the nodes that the pod's selector and affinity, or its tolerations, rule out still count.
  InclusionPolicy node_affinity_policy = InclusionPolicy::kHonor;
  InclusionPolicy node_taints_policy = InclusionPolicy::kIgnore;
};

struct PodRelations {
  // Other pods can bar it, or it can bar others.
  bool HasAny() const { return !labels.empty() || HasTerms(); }
  bool HasTerms() const { return !affinity.empty() || !anti_affinity.empty() || !spread.empty(); }
  // Whether one of its selectors matches a pod with no labels. If none does, only pods that HasAny can affect it.
  bool SelectsUnlabelledPods() const;
  auto operator<=>(const PodRelations&) const = default;

  Labels labels;
  std::vector<PodTerm> affinity;
  std::vector<PodTerm> anti_affinity;
  std::vector<TopologySpread> spread;
};

}  // namespace ykchaos
