// `ykchaos run`: plays scenarios and reports their verdicts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/cli/exit_status.h"

namespace ykchaos {

struct RunArguments {
  // How the user called this program, for the replay commands.
  std::string program = "ykchaos";
  std::vector<std::string> inputs;
  std::optional<std::uint64_t> seed;
  std::size_t seeds = 1;
  std::size_t jobs = 1;
  std::string profile;
  std::vector<std::string> fixes;
  bool json = false;
  bool explain = false;
};

ExitStatus RunCommand(const RunArguments& arguments);

}  // namespace ykchaos
