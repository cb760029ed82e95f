#include "harness/search/campaign/operator_report.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "harness/search/campaign/known_findings.h"

namespace ykchaos {

Section GeneralDefectsOf(const Campaign& campaign) {
  if (!campaign.plan.tree->can_preempt) return {};
  std::string text;
  if (campaign.plan.build.profile == Profile::kRelease) {
    text =
        "With large or mixed pods, or after a fault, YuniKorn 1.9.0 can leave any queue short or evict too much. That "
        "does not count for this verdict; the manual's track record lists the defects. ";
  }
  std::vector<std::string> names;
  std::size_t unknown = 0;
  for (const Finding* finding : campaign.result.findings.InOrder()) {
    const Cause& cause = finding->cause;
    names.push_back(cause.cure.empty() || cause.only_live ? cause.Name() : Join(cause.cure.Names(), " with "));
    unknown += IsKnown(cause, campaign.accepted) ? 0 : 1;
  }
  if (campaign.result.runs == 0) {
    text += "To search for them with these queues, add --time 1m.";
  } else if (names.empty()) {
    text += "The search found none.";
  } else {
    text += fmt::format("The search found {}{}: {}. The folder findings has a scenario for each.",
                        Plural(names.size(), "defect"), unknown == 0 ? "" : fmt::format(", {} of them new", unknown),
                        JoinSome(names, 4));
  }
  if (campaign.result.runs > 0 && campaign.result.preempting == 0)
    text +=
        " No run preempted, so the search proves nothing. Its clusters are too small to exceed a guarantee of more "
        "than about 2,000 CPUs.";
  return {"Defects that any config meets", {text}};
}

}  // namespace ykchaos
