// The part of a campaign that is played on the real binary: it confirms the findings, tries fresh scenarios, and
// shrinks what fails only there.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "harness/search/campaign/binary_check.h"
#include "harness/search/campaign/fresh_scenarios.h"

namespace ykchaos {

struct BinaryCampaignOptions {
  std::size_t jobs = 1;
  // No scenario is begun after this. Confirming known findings ends after a fifth of the time until then.
  Deadline deadline = Deadline::max();
  // How many fresh scenarios to play, if the deadline allows.
  std::uint64_t fresh = 0;
  // Play each finding exactly this often.
  std::optional<std::uint64_t> repeat;
  // Called with what is being done, as scenarios end.
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

// Starts worker processes, and adds what they find to the campaign's result.
void PlayCampaignOnBinary(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options);

}  // namespace ykchaos
