// The state of the cluster in which a claim is hardest to meet, worked out from the config alone.
#pragma once

#include <cstdint>
#include <vector>

#include "core/scheduler/switches/fixes.h"
#include "harness/operator/guarantees/ledger.h"

namespace ykchaos {

// In a contest at most this many pods preempt, so that it ends within minutes on a real scheduler.
inline constexpr std::int64_t kMostContestedPods = 32;

// The parts are in the order in which their pods come.
struct WorstCase {
  bool IsShort() const { return got < claim.amount; }

  Claim claim;
  // Of the claim's type: what all the guarantees come to.
  std::int64_t cluster = 0;
  std::int64_t pod_size = 0;
  // Every amount is a small multiple of `pod_size`, so all pods can be alike and share all nodes.
  bool is_plain = false;
  // If this is false, the free room is on nodes that the claim's pods do not select.
  bool is_idle_room_usable = true;

  // Numbers of applications that use up a maxapplications which the claimant needs too.
  Holdings crowd;
  // All that the leaves which the claimant may not preempt can take.
  Holdings shielded;
  // The other queues' guarantees.
  Holdings guaranteed;
  // The part of a large claim that is met before the contest begins.
  Holdings head_start;
  // What is left, borrowed by leaves that the claimant may preempt.
  Holdings borrowed;
  // The rest of the claim.
  Holdings asked;

  std::int64_t got = 0;
  // If it is short: the settings to blame, in the order of their lines.
  std::vector<Setting> blamed;
};

// `fixes` are those of the scheduler that will run the config. The leaves under `bystander` borrow nothing.
WorstCase WorstCaseOf(const QueueMap& map, const Claim& claim, FixSet fixes, const PromisedQueue* bystander = nullptr);

// True if no setting could leave the claim short. This quick test saves working out the worst case of most claims.
bool IsPlainlyMet(const QueueMap& map, const Claim& claim, FixSet fixes);

// The most of this type that a pod in a contest requests, except for pods that only serve to fill a node.
std::int64_t LargestPod(ResourceType type, std::int64_t cluster);
// A round size of pod that divides `divided`, if there is one, and makes a few pods of the claim.
std::int64_t PodSizeFor(const Claim& claim, std::int64_t divided);

}  // namespace ykchaos
