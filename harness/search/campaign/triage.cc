#include "harness/search/campaign/triage.h"

#include "harness/search/shrink/diagnosis.h"

namespace ykchaos {
namespace {

constexpr int kMostFruitless = 3;

}  // namespace

std::optional<Failure> Triage::FindNewFailure(const Scenario& scenario, const Trial& trial) {
  const auto attempt = [&](FixSet added) { return Try(model_, scenario, scenario.seed, fixes_ | added); };
  const FixSet every_mend = FixesOf(Profile::kFixed) - fixes_;
  FixSet despite;
  Trial mended = trial;
  for (const Rule rule : trial.broken) {
    const Record& record = records_[static_cast<std::size_t>(rule)];
    if (!mended.Breaks(rule) || record.fruitless >= kMostFruitless) continue;
    const FixSet broad = record.mends - NarrowMends();
    if (const FixSet more = despite | (record.mends - broad); more != despite) {
      despite = more;
      mended = attempt(despite);
      if (!mended.Breaks(rule)) continue;
    }
    if (!(broad - despite).empty()) {
      const Trial broadly_mended = attempt(despite | broad);
      if (!broadly_mended.Breaks(rule)) {
        // A broad mend also hides the narrow defects that are still to be found.
        if (!attempt(despite | NarrowMends()).Breaks(rule) && record.fruitless == 0)
          return Failure{rule, fixes_, despite, NarrowMends()};
        despite.Add(broad);
        mended = broadly_mended;
        continue;
      }
      despite.Add(broad);
    }
    // What no mend cures matters most, and must not shrink into something that one does.
    return Failure{rule, fixes_, attempt(every_mend).Breaks(rule) ? every_mend : despite};
  }
  return std::nullopt;
}

std::optional<Finding> Triage::Examine(const Scenario& scenario, const Trial& trial) {
  const std::optional<Failure> failure = FindNewFailure(scenario, trial);
  if (!failure) return std::nullopt;
  Finding finding = MakeFinding(model_, scenario, build_, *failure, keep_queues_);
  Record& record = records_[static_cast<std::size_t>(failure->rule)];
  if ((finding.cause.cure - record.mends).empty()) ++record.fruitless;
  record.mends.Add(finding.cause.cure);
  records_[static_cast<std::size_t>(finding.cause.rule)].mends.Add(finding.cause.cure);
  return finding;
}

}  // namespace ykchaos
