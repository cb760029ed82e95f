// What an operator wants to hear first of a campaign with their own queues.
#pragma once

#include "harness/search/campaign/campaign.h"
#include "reports/report.h"

namespace ykchaos {

bool CanEverPreempt(const UserTree& tree);

// Puts its sections before the report's own, and adds an example file for each harm. The plan must have a tree.
void AddOperatorReport(const Campaign& campaign, Report& report);

}  // namespace ykchaos
