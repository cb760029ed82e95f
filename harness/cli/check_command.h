// `ykchaos check`: reads and validates queue configs and scenarios.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/exit_status.h"

namespace ykchaos {

// Goes on after a bad file, so that one call reports them all.
ExitStatus CheckCommand(const std::vector<std::string>& paths);

}  // namespace ykchaos
