// The oracles take a cluster to be at rest, and a real one need not be. This weighs what they say of a dump.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/operator/audit/reconstruction.h"
#include "oracles/violation.h"

namespace ykchaos {

enum class Certainty : std::uint8_t {
  // It is as it should be, such as a victim that is terminating.
  kNone,
  // It is what a change looks like half-way. It counts only if a later dump still has it.
  kUnderWay,
  kSuspected,
  kFirm,
};

class CertaintyJudge {
 public:
  CertaintyJudge(const ClusterDump& dump, const ClusterFacts& facts, const Reconstruction& state);

  // It may drop from the violation the pods of which it is not so.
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
  // The worst of all marked pods. None if no pod is marked.
  std::optional<Certainty> victims_;
  Time last_change_{};
};

}  // namespace ykchaos
