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
#include <utility>
#include <vector>

#include "oracles/checks.h"
#include "oracles/wait_reason.h"

namespace ykchaos {

// A PodSpec has no node affinity. Instead, the nodes that an affinity admits get a label with this prefix, and the pod
// selects that label.
inline constexpr std::string_view kAffinityLabel = "ykchaos/node-affinity-";

inline constexpr std::string_view kHasNoAsk = "the core has no ask for it";
// How the explanation ends when nothing that the oracles know of keeps the pod from a node.
inline constexpr std::string_view kNotPlacedYet = " has room for it, and it has not been placed there yet";

// Finding a reason takes a walk over the cluster, and thousands of pods may share it. This class remembers reasons.
class WaitExplainer {
 public:
  explicit WaitExplainer(const Rest& rest);

  // The pod must be waiting, and must not be foreign.
  WaitReason Why(PodId pod);

 private:
  // Asks that agree in all of these wait for the same reason: the leaf, priority, request, what limits their nodes,
  // daemon, may_preempt, whether the preemption delay is over, and the pod itself if it has a reservation.
  using AskKind = std::tuple<const PromisedQueue*, std::int32_t, std::string, decltype(PodSpec().NodeConstraints()),
                             bool, bool, bool, PodId>;

  WaitReason WhyItsAskWaits(PodId pod);
  const WaitReason& ObstacleOf(PodId pod);
  bool IsStarved(PodId pod, const WaitReason& reason) const;

  const Rest& rest_;
  std::set<PodId> reserving_;
  std::map<AskKind, WaitReason> obstacles_;
  std::map<const PodGroup*, WaitReason> limits_;
};

// For each pod that is pending or has failed at the end of a run. `replay` has seen the whole run.
std::vector<std::pair<PodId, std::string>> ExplainEnds(const Replay& replay, const Snapshot& snapshot);

// A sentence on why preemption has not made room. `nodes` are those that would take the pod if they were empty.
std::string WhyItHasNotPreempted(const Rest& rest, PodId pod, std::span<const NodeId> nodes);

}  // namespace ykchaos
