// From a recording to a verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"
#include "reports/run_result.h"

namespace ykchaos {

// The fixes that the scheduler has. The model turns them on. For a binary they are what the user declares it to have.
struct Build {
  // A profile on the command line replaces the scenario's, and its fixes too. The features that it asks for stay.
  static Build For(const Scenario& scenario, std::optional<Profile> profile = std::nullopt, FixSet more_fixes = {});

  FixSet AllFixes() const;

  Profile profile = Profile::kRelease;
  // The fixes that come on top of the profile's.
  FixSet fixes;
};

struct RunLabel {
  std::uint64_t seed = 1;
  TargetKind target = TargetKind::kSim;
  Build build;
};

// Conclude leaves the result's `pods`, `queues` and `figures` empty, because they cost more than all the rest.
// ConcludeInFull fills them in.
RunResult Conclude(const Scenario& scenario, const RunLabel& label, const Recording& recording);
RunResult ConcludeInFull(const Scenario& scenario, const RunLabel& label, const Recording& recording);
// Fills in only `pods` and `queues`, and runs no oracle. The pods get no reasons.
void AddFinalState(const Recording& recording, RunResult& result);

}  // namespace ykchaos
