// The verdict on a config, for people, for campaign.json and for known.yaml.
#pragma once

#include <compare>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/operator/guarantees/config_verdict.h"
#include "reports/report.h"

namespace ykchaos {

// One queue's part in a problem. It has no line, so that it outlasts edits elsewhere in the config.
struct AcceptedHarm {
  auto operator<=>(const AcceptedHarm&) const = default;

  std::string queue;
  Harm harm{};
  std::string setting;
};

struct GuaranteeReport {
  ConfigVerdict verdict;
  // What --known listed.
  std::set<AcceptedHarm> accepted;
};

// Fail if the config has a problem that was not accepted, and red by design if it has only accepted ones.
Verdict VerdictOf(const GuaranteeReport& report);

// Puts its sections before the report's own, and adds its examples.
void AddToReport(const GuaranteeReport& guarantees, Report& report);

// For `check`, which has its own warning of prefix names.
std::vector<Remark> WarningsFrom(const std::vector<ConfigProblem>& problems);

// Adds its fields to the text of a campaign, whose verdict becomes `verdict`.
std::string AddToCampaignJson(const GuaranteeReport& guarantees, Verdict verdict, const std::string& campaign);
// None if the campaign has no verdict on a config, as those of 0.2.0 do not.
std::optional<GuaranteeReport> GuaranteeReportIn(const std::string& campaign, const std::string& file);
// The cases that the random search of 0.2.0 kept in place of a verdict.
std::vector<Example> SearchedExamplesIn(const std::string& campaign, const std::string& file);

// The key `guarantees` of a list of known findings. Throws InputError.
std::set<AcceptedHarm> ReadAcceptedHarms(const std::string& text, const std::string& file);
// What was accepted before, and every problem of the verdict. Empty if there is neither.
std::string AcceptedHarmsText(const GuaranteeReport& report);

}  // namespace ykchaos
