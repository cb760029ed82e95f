// Writes a campaign to --out and to standard output.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/arguments.h"
#include "harness/cli/exit_status.h"
#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// Returns the exit status that the campaign calls for.
ExitStatus WriteCampaign(const Campaign& campaign, const Arguments& arguments);

// From --known, which is a file, or a folder that explore wrote.
std::vector<Cause> LoadKnownFindings(const std::string& path);

}  // namespace ykchaos
