// Knows a defect by what it leaves in a run. The model cannot tell a defect that it lacks, and the ingredients of a
// failure change with the way that led to it.
#pragma once

#include <string>

#include "harness/known/known_findings.h"
#include "harness/stage/recording.h"

namespace ykchaos {

// The id of the defect that has broken `rule` in this run, or "" if none has left its sign. A defect that `fixes`
// declares as fixed is not looked for. The other rules of a run count as symptoms of one cause, breakdowns apart.
std::string DefectBySign(const Recording& recording, Rule rule, const KnownFindings& known, FixSet fixes);

}  // namespace ykchaos
