// Where the pods that are on nodes let one more pod go, by pod affinity, anti-affinity and topology spread.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/model/cluster_spec.h"

namespace ykchaos {

// What other pods can put in a pod's way.
enum class Barrier : std::uint8_t { kHostPort, kAffinity, kAntiAffinity, kSpread };
inline constexpr auto kBarriers =
    NameEnum<Barrier>("barrier", "a host port that is taken", "pod affinity", "pod anti-affinity", "topology spread");

// Whether `other` is one of the pods that `pod` must be near. Evicting such a pod may bar the one that it is evicted
// for.
bool IsDrawnTo(const PodSpec& pod, const PodSpec& other);

// Add the cluster once, and then ask about any node. Host ports concern one node alone, and are left to Clash.
class Neighbourhood {
 public:
  explicit Neighbourhood(const PodSpec& pod) : pod_(pod), spread_counts_(pod.relations.spread.size()) {}

  // Only a pod with a spread constraint needs the nodes. They come before the pods.
  void AddNode(const NamedNode& node);
  void AddPod(const PodSpec& other, const NamedNode& node, bool is_terminating);

  std::optional<Barrier> BarrierOn(const NamedNode& node) const;

 private:
  // A label's key and value.
  using Domain = std::pair<std::string, std::string>;

  bool CountsFor(const TopologySpread& spread, const NamedNode& node) const;
  bool KeepsSpread(const NamedNode& node) const;
  bool MeetsAffinity(const NamedNode& node) const;

  const PodSpec& pod_;
  std::set<Domain> wanted_;
  // By key, the values of the domains that the pod's anti-affinity, or another pod's, keeps it out of.
  std::map<std::string, std::set<std::string>> shunned_;
  // For each spread constraint, the number of its pods in each domain.
  std::vector<std::map<std::string, int>> spread_counts_;
};

}  // namespace ykchaos
