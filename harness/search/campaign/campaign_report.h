// A campaign, in words.
#pragma once

#include "harness/search/campaign/campaign.h"
#include "reports/report.h"

namespace ykchaos {

// The run that shows a finding, with the finding's own rule told first.
struct Showing {
  Recording recording;
  RunResult result;
};

Showing Show(const Target& model, const Finding& finding);

// The exhibits are the findings, in their order, and have no replay command.
Report ReportOn(const Campaign& campaign);

}  // namespace ykchaos
