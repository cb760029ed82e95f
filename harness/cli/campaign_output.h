// Writes a campaign to --out and to standard output.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/cli/arguments.h"
#include "harness/cli/exit_status.h"
#include "harness/operator/guarantees/verdict_output.h"
#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// Returns the exit status that the campaign calls for. One with a user's queues comes with the verdict on them.
ExitStatus WriteCampaign(const Campaign& campaign, const std::optional<GuaranteeReport>& guarantees,
                         const Arguments& arguments);

struct Known {
  KnownFindings findings;
  std::set<AcceptedHarm> harms;
};

// --known is a file, or a folder that explore wrote.
std::filesystem::path KnownFileAt(const std::filesystem::path& path);
Known LoadKnown(const std::string& path);

}  // namespace ykchaos
