#include "harness/operator/audit/holds.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

// The shim checks a pod's volume claims only before it sends the ask. So any sign of an ask means that no claim holds
// the pod back.
bool HasHadAnAsk(const PodFacts& pod, const ClusterDump& dump) {
  const Time reported = pod.object->unschedulable;
  return (pod.cached != nullptr && !pod.cached->node.empty()) ||
         (reported != kNever && reported >= dump.scheduler_started);
}

bool WaitsForVolumes(const PodFacts& pod, const ClusterDump& dump) {
  if (!dump.cache) return false;
  const auto found = dump.cache->assignments.find(pod.uid);
  return found != dump.cache->assignments.end() && found->second.is_assumed && !found->second.has_all_volumes;
}

}  // namespace

Hold HoldOn(const PodFacts& pod, const ClusterDump& dump) {
  if (pod.object == nullptr || pod.state != PodState::kPending || !pod.node.empty()) return Hold::kNone;
  if (pod.is_allocated) return WaitsForVolumes(pod, dump) ? Hold::kVolumeBinding : Hold::kNone;
  if (pod.object->is_terminating) return Hold::kTerminating;
  if (pod.is_ask) return Hold::kNone;
  const PodTraits& traits = *pod.object->traits;
  if (pod.IsListed() ? !traits.gates.empty() : pod.object->was_gated) return Hold::kGates;
  if (HasHadAnAsk(pod, dump) || pod.IsOfFailedApplication()) return Hold::kNone;
  if (!pod.IsListed()) return Hold::kPerhapsClaims;
  if (!traits.claims.empty()) return Hold::kClaims;
  return pod.object->was_gated ? Hold::kGatesLifted : Hold::kNone;
}

std::string DescribeHold(Hold hold, const PodFacts& pod) {
  switch (hold) {
    case Hold::kNone:
      break;
    case Hold::kTerminating:
      return "it is being deleted";
    case Hold::kGates:
      return "it has a scheduling gate" + (pod.IsListed() ? ": " + JoinSome(pod.object->traits->gates) : "");
    case Hold::kGatesLifted:
      return "its scheduling gates were lifted, and it has not reached the core yet";
    case Hold::kClaims:
      return fmt::format(
          "the shim holds a pod back while a PersistentVolumeClaim of it is missing or is being deleted, and this one "
          "claims {}",
          JoinSome(pod.object->traits->claims));
    case Hold::kPerhapsClaims:
      return "the shim has not passed it to the core, as it does not while a PersistentVolumeClaim of it is missing. A "
             "dump does not show claims, so give --pods to tell that from a lost pod";
    case Hold::kVolumeBinding:
      return fmt::format("the core has placed it on {}, and its bind waits for its volumes to be provisioned",
                         pod.entry->node);
  }
  return "";
}

}  // namespace ykchaos
