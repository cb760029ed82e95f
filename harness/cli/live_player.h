// Plays scenarios on one binary, as the command line says.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "harness/cli/arguments.h"
#include "harness/cli/build_choice.h"
#include "harness/cli/inputs.h"
#include "harness/cli/out_folder.h"
#include "harness/live/live.h"
#include "harness/sim/play.h"

namespace ykchaos {

class LivePlayer {
 public:
  // Finds the programs and tries the isolation, so that nothing is refused later. `out` may be empty.
  LivePlayer(const Arguments& arguments, const std::string& scheduler, const std::string& out);

  // A run whose programs do not start comes back with a doubt and no events of its own.
  Recording Play(const Scenario& scenario, const RunLabel& label, std::string* kept_in = nullptr) const;
  // Cuts every later run short.
  void LimitTime(Time limit) { options_.time_limit = limit; }
  RunResult PlayAndJudge(const Scenario& scenario, const RunLabel& label) const;

 private:
  LiveOptions options_;
  std::optional<OutFolder> out_;
};

// Live runs mostly wait, so several fit on one core, as far as memory goes.
std::size_t LiveJobs(const Arguments& arguments);

// Refuses what the live target cannot play. A bundled scenario that nobody named is skipped instead, with a notice.
std::vector<Input> LoadLiveInputs(const Arguments& arguments, const BuildChoice& choice);

}  // namespace ykchaos
