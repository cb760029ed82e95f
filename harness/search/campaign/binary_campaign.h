// The part of a campaign that is played on the real binary. It confirms the model's findings, searches the binary
// itself, and proves what only the binary does on the live target.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

struct BinaryCampaignOptions {
  std::size_t jobs = 1;
  // The search ends in time for this. Only what it has found late may take longer.
  Deadline deadline = Deadline::max();
  // How many new scenarios to play, if the deadline allows.
  std::uint64_t fresh = 0;
  // Scenarios to play first, and to build on.
  std::vector<Scenario> corpus;
  // Confirm each finding with exactly so many runs.
  std::optional<std::uint64_t> repeat;
  // The same binary on the live target, if the search is not on that already. May be null.
  const Target* live = nullptr;
  std::size_t live_jobs = 1;
  // Called with what is being done.
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

// What the next campaign should start from.
struct GrownCorpus {
  std::vector<Scenario> scenarios;
  // These take the place of so many of the old ones, from the first on. There was no time to play the others.
  std::size_t replaced = 0;
};

// Starts worker processes, and adds what they find to the campaign's result.
GrownCorpus PlayCampaignOnBinary(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options);

}  // namespace ykchaos
