// The search on a campaign's model.
#pragma once

#include <cstdint>
#include <functional>
#include <set>

#include "core/base/draws.h"
#include "harness/search/campaign/campaign.h"

namespace ykchaos {

struct SearchOptions {
  std::size_t jobs = 1;
  Deadline deadline = Deadline::max();
  // Called with all that has been found, as blocks end.
  std::function<void(const CampaignResult&)> on_progress = [](const CampaignResult&) {};
};

// Starts worker processes. The deadline or an interrupt ends it with what it has. A block whose worker dies is played
// again, and a run that kills two workers is reported and left out.
CampaignResult Search(const CampaignPlan& plan, const SearchOptions& options);

// One block, in this process. `fatal_runs` are numbered from 0 over the whole campaign.
CampaignResult SearchBlock(const CampaignPlan& plan, const SearchOptions& options, std::uint64_t block,
                           const std::set<std::uint64_t>& fatal_runs = {});

// Short enough to read and to type.
inline std::uint64_t SeedOfRun(std::uint64_t campaign_seed, std::uint64_t run) {
  return Combine(Mix(campaign_seed), run) >> 24;
}

}  // namespace ykchaos
