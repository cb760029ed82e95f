// What --profile and --fix say about the scheduler.
#pragma once

#include <optional>
#include <string>

#include "harness/cli/arguments.h"
#include "harness/verdict/conclusion.h"

namespace ykchaos {

class BuildChoice {
 public:
  // --profile is the name of a profile, or a file that lists a binary's fixes.
  explicit BuildChoice(const Arguments& arguments);

  // A real binary has the fixes that the command line declares, whatever the scenario asks for.
  Build For(const Scenario& scenario, TargetKind target) const;
  // The fixes that a scenario asks for and the binary is not declared to have.
  FixSet Undeclared(const Scenario& scenario) const;
  // The same choice as command-line options, each with a space before it, for a replay command.
  const std::string& options() const { return options_; }

 private:
  std::optional<Profile> profile_;
  FixSet fixes_;
  std::string options_;
};

std::string ProfileFileText(FixSet fixes);

}  // namespace ykchaos
