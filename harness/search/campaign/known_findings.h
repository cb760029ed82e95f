// The findings that a user has accepted, so that a night is red only for something new.
#pragma once

#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// The file that explore writes as known.yaml. Throws InputError.
std::vector<Cause> ReadKnownFindings(const std::string& text, const std::string& file);
// Those that were accepted before, and all that the campaign found in the simulator.
std::string KnownFindingsText(const Campaign& campaign);

// A fix stands for one defect, so that defect is known under whatever rule it shows. A failure with no cure is known
// by its rule. What only the binary does is never known.
bool IsKnown(const Cause& cause, const std::vector<Cause>& accepted);

// The accepted findings whose defect the campaign did not come upon.
std::vector<Cause> NoLongerFound(const Campaign& campaign);

// A campaign whose findings are all known is red by design.
Verdict VerdictOf(const Campaign& campaign);

}  // namespace ykchaos
