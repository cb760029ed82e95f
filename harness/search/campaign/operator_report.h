// What a search with a user's own queues has to say to that user.
#pragma once

#include "harness/search/campaign/campaign.h"
#include "reports/report.h"

namespace ykchaos {

// One paragraph on the scheduler's own defects. Any config meets them, so they do not count against this one.
Section GeneralDefectsOf(const Campaign& campaign);

}  // namespace ykchaos
