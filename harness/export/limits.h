// What an export cannot do.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// The script's stand-in for the kubelets can play this fault.
bool IsPlayedByStandIn(const FaultSpec& fault);

// One phrase for each fault, step or key of the scenario that its export leaves out, with the reason.
std::vector<std::string> LeftOutOfExport(const Scenario& scenario);

}  // namespace ykchaos
