// What a campaign's report says of the search on a binary.
#pragma once

#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"
#include "reports/report.h"

namespace ykchaos {

// For the summary. None if no binary was played.
std::vector<std::string> SummaryOfBinary(const CampaignResult& result);

// What tells a finding that only the binary has from others, how often it fails, and how it fared live.
std::vector<std::string> NotesOnBinaryFinding(const Finding& finding);

// These two have no lines if there is nothing to say.
Section OnlyVirtualSection(const CampaignResult& result);
Section CoverageSection(const CampaignResult& result);

// coverage.txt: every file, and its functions that were never entered. Empty if coverage was not measured.
std::string CoveragePage(const CampaignResult& result);

}  // namespace ykchaos
