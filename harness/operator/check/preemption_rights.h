// Who can preempt whom, by the config alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "harness/operator/check/setting.h"
#include "oracles/promised_queues.h"

namespace ykchaos {

// The queue itself or the nearest ancestor that has a guarantee. With none, a leaf never preempts (YUNIKORN-1951).
const PromisedQueue* NearestGuarantee(const PromisedQueue& leaf);

struct PodPriorities {
  std::int32_t asker = 0;
  std::int32_t victim = 0;
};

// The settings that forbid a pod in the leaf `asker` to evict one in the leaf `victim`, whatever the usage: the
// partition's setting, `disabled`, fences and offsets. The pods' own priorities may forbid it with no setting to blame.
std::vector<Setting> BarriersBetween(const PartitionConfig& partition, const PromisedQueue& asker,
                                     const PromisedQueue& victim, PodPriorities priorities = {});

// What stands between pods of equal priority only in 1.9.0, which adds the offset of the two leaves' common ancestor to
// the asker's priority and not to the victim's (ignore-shared-offset).
std::vector<Setting> SharedOffsetBarriers(const PromisedQueue& asker, const PromisedQueue& victim);

// The queue on the victim's side whose max keeps it within its guarantee, so that it has nothing to give up. Or null.
const PromisedQueue* HeldWithinGuarantee(const PromisedQueue& asker, const PromisedQueue& victim);

// How far the priority of a pod in the leaf `asker` must be above its victim's, to evict it for its queue's guarantee.
// None if the config gives it no such right.
std::optional<std::int64_t> LeadToPreempt(const PartitionConfig& partition, const PromisedQueue& asker,
                                          const PromisedQueue& victim);

struct PreemptionRights {
  struct Leaves {
    // Only the first few are kept, since each of thousands of leaves may reach all the others.
    std::vector<std::string> first;
    std::size_t count = 0;
  };

  std::string leaf;
  // Leaves that can be above their guarantee, and that no setting puts out of reach. The key says how far the asker's
  // priority must be above the victim's, and is 0 if equal priority is enough.
  std::map<std::int64_t, Leaves> victims;
  // The reason, if there are no such leaves.
  std::string why_not;
  // Another leaf is within reach, under the same guarantee. That gives no right, but 1.9.0 evicts there at times.
  bool shares_guarantee = false;
};

// `leaves` may be dynamic ones. The result is in their order.
std::vector<PreemptionRights> RightsAmong(const PartitionConfig& partition, const std::vector<std::string>& leaves);

// A line for each leaf that can preempt, and one for each reason why the others cannot.
std::vector<std::string> DescribeRights(const std::vector<PreemptionRights>& rights);

}  // namespace ykchaos
