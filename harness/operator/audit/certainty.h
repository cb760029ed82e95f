// The oracles assume a cluster at rest, but a real one may be in the middle of a change. This decides how far each
// violation that they find in a dump can be trusted.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/operator/audit/reconstruction.h"
#include "oracles/violation.h"

namespace ykchaos {

enum class Certainty : std::uint8_t {
  // Nothing is wrong. An example is a victim that is still terminating.
  kNone,
  // A change that is half done would look the same. It counts only if a later dump still has it.
  kUnderWay,
  kSuspected,
  kFirm,
};

class CertaintyJudge {
 public:
  CertaintyJudge(const ClusterDump& dump, const ClusterFacts& facts, const Reconstruction& state);

  // If the violation names several pods and holds for only some of them, this removes the others from it.
  Certainty Weigh(Violation& violation) const;

 private:
  const PodFacts& Facts(PodId pod) const { return facts_.pods[pod.value]; }
  Certainty OfAge(Time since) const;
  Certainty OfVictim(PodId id) const;
  Certainty OfAskerThatWaits(const Violation& violation) const;
  Certainty OfStaleEntry(PodId id) const;
  Certainty OfLostPod(PodId id) const;
  Certainty OfMissing(Violation& violation) const;
  Certainty OfWait(const Violation& violation) const;
  Certainty OfGang(const Violation& violation) const;

  const ClusterDump& dump_;
  const ClusterFacts& facts_;
  const Reconstruction& state_;
  // The highest certainty that any marked pod is stuck. None if no pod is marked.
  std::optional<Certainty> victims_;
  Time last_change_{};
};

}  // namespace ykchaos
