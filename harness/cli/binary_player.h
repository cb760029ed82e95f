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

class BinaryPlayer {
 public:
  // Finds the programs and tries the isolation, so that nothing is refused later. `out` may be empty.
  BinaryPlayer(const Arguments& arguments, Target target, const std::string& scheduler, const std::string& out);

  Target kind() const { return kind_; }
  // How many runs to play at a time.
  std::size_t jobs() const { return jobs_; }

  // A run whose programs do not start comes back with a doubt and no events of its own.
  Recording Play(const Scenario& scenario, const RunLabel& label, std::string* kept_in = nullptr) const;
  // Cuts every later run short.
  void LimitTime(Time limit) { options_.time_limit = limit; }
  RunResult PlayAndJudge(const Scenario& scenario, const RunLabel& label) const;

 private:
  Target kind_;
  std::size_t jobs_;
  BinaryOptions options_;
  ControlPlanePrograms control_plane_;
  std::optional<OutFolder> out_;
};

// The virtual target, unless --target says otherwise or an option of the live target's is given.
Target BinaryTargetOf(const Arguments& arguments);

// Refuses what a real binary cannot play. A bundled scenario that nobody named is skipped instead, with a notice.
std::vector<Input> LoadBinaryInputs(const Arguments& arguments, const BuildChoice& choice);

}  // namespace ykchaos
