// Replaces every name that a user chose, and keeps everything that affects scheduling.
#pragma once

#include "harness/scenario/scenario.h"

namespace ykchaos {

// The scenario's one config must have no placement rules, ACLs but `*`, or child templates.
void Anonymize(Scenario& scenario);

}  // namespace ykchaos
