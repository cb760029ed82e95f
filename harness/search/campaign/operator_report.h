// What a search with a user's own queues has to say to that user.
#pragma once

#include "harness/search/campaign/campaign.h"
#include "reports/report.h"

namespace ykchaos {

// One paragraph. The scheduler's defects are no fault of the config, and say nothing of it.
Section GeneralDefectsOf(const Campaign& campaign);

}  // namespace ykchaos
