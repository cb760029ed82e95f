// What is done with a campaign's findings once the search of a binary is over.
#pragma once

#include <cstddef>

#include "harness/search/campaign/campaign.h"
#include "harness/search/investigate/investigate.h"

namespace ykchaos {

// Plays on `base` each finding that `binary` has shown, and fills in Finding::on_base. Starts worker processes.
void CompareWithBase(Campaign& campaign, const Target& binary, const Target& base, std::size_t jobs);

// Investigates the new findings that the binary has shown. Starts worker processes.
void InvestigateNewFindings(Campaign& campaign, const Subject& binary, std::size_t jobs, Deadline deadline);

}  // namespace ykchaos
