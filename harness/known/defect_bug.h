// What the entry of a known defect adds to the report of a bug.
#pragma once

#include "harness/known/known_findings.h"
#include "reports/bug.h"

namespace ykchaos {

// Gives the bug the defect's title, harm, severity, ticket and releases.
void DescribeAs(const Defect& defect, Bug& bug);

}  // namespace ykchaos
