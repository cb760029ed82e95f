// Campaigns as JSON. There is no wall-clock time in it, so equal campaigns give equal files.
#pragma once

#include <string>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

inline constexpr int kCampaignVersion = 1;

std::string CampaignToJson(const Campaign& campaign);
// Throws InputError, which names `file`.
Campaign CampaignFromJson(const std::string& text, const std::string& file, const Target& model);

// The form in which a worker process sends its results to its parent.
std::string ResultToJson(const CampaignResult& result);
CampaignResult ResultFromJson(const std::string& text);

}  // namespace ykchaos
