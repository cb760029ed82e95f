// Why a pod does not run, in words for its owner. "Never" is said only where no wait can help, with the setting to
// blame.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "oracles/checks.h"

namespace ykchaos {

// A PodSpec has no node affinity. A caller that has matched one selects the admitted nodes by a label that starts so.
inline constexpr std::string_view kAffinityLabel = "ykchaos/node-affinity-";

inline constexpr std::string_view kHasNoAsk = "the core has no ask for it";
// How the explanation ends when nothing that the oracles know of keeps the pod from a node.
inline constexpr std::string_view kNotPlacedYet = " has room for it, and it has not been placed there yet";

// Thousands of pods may wait for one reason, which takes a walk over the cluster to find. This finds it once.
class WaitExplainer {
 public:
  explicit WaitExplainer(const Rest& rest);

  // Of a pod that waits and is not foreign.
  std::string Why(PodId pod);

 private:
  struct Obstacles {
    // What would keep the pod out of an empty cluster too.
    std::string lasting;
    std::string for_now;
  };

  // The leaf, priority, request, node, selector, tolerations, daemon, may_preempt, whether the preemption delay is
  // over, and the pod itself if it has a reservation.
  using AskKind = std::tuple<const PromisedQueue*, std::int32_t, std::string, std::string, Labels, Tolerations, bool,
                             bool, bool, PodId>;

  std::string WhyItsAskWaits(PodId pod);

  const Rest& rest_;
  std::set<PodId> reserving_;
  std::map<AskKind, Obstacles> obstacles_;
  std::map<const PodGroup*, std::string> limits_;
};

// A sentence on why preemption has not made room. `nodes` are those that would take the pod if they were empty.
std::string WhyItHasNotPreempted(const Rest& rest, PodId pod, std::span<const NodeId> nodes);

// What a placement rule makes of the name of a user or a namespace.
std::string QueueNameFor(std::string_view name);

// Why each placement rule passes over an application that asks for `queue`. Empty if one of them would take it.
std::string WhyNoRulePlacesIt(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter);

}  // namespace ykchaos
