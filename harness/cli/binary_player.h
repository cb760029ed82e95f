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
#include "harness/coverage/coverage.h"
#include "harness/live/live.h"
#include "harness/search/investigate/investigate.h"
#include "harness/stage/target.h"

namespace ykchaos {

class BinaryPlayer : public Target {
 public:
  // Finds the programs and tries the isolation, so that nothing is refused later. `out` may be empty.
  BinaryPlayer(const Arguments& arguments, TargetKind target, const std::string& scheduler, const std::string& out);

  TargetKind kind() const override { return kind_; }
  // How many runs to play at a time.
  std::size_t jobs() const { return jobs_; }

  bool CanPlay(const Scenario& scenario) const override;

  // A run whose programs do not start comes back with a doubt and no events of its own.
  Recording Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const override;
  // Also keeps the run's files, if there is a folder for them.
  Recording PlayAndKeep(const Scenario& scenario, const RunLabel& label, std::string* kept_in = nullptr) const;
  // From now on Play gives up on a run that goes on this much longer than it does in the simulator.
  void LimitOvertime(Duration overtime) { overtime_ = overtime; }
  // None unless this is a `-cover` build on the virtual target, which one empty run shows. If it is, every recording
  // has its blocks from now on.
  std::optional<CoverageMap> MeasureCoverage();
  // From now on a recording of the virtual target has what the scheduler has published.
  void ReadWhatItPublishes() { options_.reads_published = true; }
  // From now on every recording has the log.
  void ReadItsLog() { options_.keeps_log = true; }
  // For an investigation. `coverage` is what MeasureCoverage gave, and must outlive the subject.
  Subject AsSubject(const std::optional<CoverageMap>& coverage);
  RunResult PlayAndJudge(const Scenario& scenario, const RunLabel& label) const;

 private:
  BinaryRecording Record(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options) const;

  std::optional<Duration> overtime_;
  TargetKind kind_;
  std::size_t jobs_;
  BinaryOptions options_;
  ControlPlanePrograms control_plane_;
  std::optional<OutFolder> out_;
};

// `usual`, unless --target says otherwise or an option of the live target's is given.
TargetKind BinaryTargetOf(const Arguments& arguments, TargetKind usual = TargetKind::kVirtual);

// Refuses what a real binary cannot play. A scenario that nobody named is skipped instead, with a notice.
std::vector<Input> LoadBinaryInputs(const Arguments& arguments, const BuildChoice& choice);

}  // namespace ykchaos
