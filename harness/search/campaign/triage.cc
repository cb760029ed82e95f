#include "harness/search/campaign/triage.h"

#include "harness/search/shrink/diagnosis.h"

namespace ykchaos {
namespace {

constexpr int kMostFruitless = 3;

}  // namespace

std::optional<Failure> Triage::FindNewFailure(const Scenario& scenario, const Trial& trial) {
  const auto attempt = [&](FixSet added) { return Try(model_, scenario, scenario.seed, fixes_ | added); };
  const FixSet every_fix = FixesOf(Profile::kFixed) - fixes_;
  FixSet despite;
  Trial fixed = trial;
  for (const Rule rule : trial.broken) {
    const Record& record = records_[static_cast<std::size_t>(rule)];
    if (!fixed.Breaks(rule) || record.fruitless >= kMostFruitless) continue;
    const FixSet broad = record.cures - NarrowFixes();
    if (const FixSet more = despite | (record.cures - broad); more != despite) {
      despite = more;
      fixed = attempt(despite);
      if (!fixed.Breaks(rule)) continue;
    }
    if (!(broad - despite).empty()) {
      const Trial broadly_fixed = attempt(despite | broad);
      if (!broadly_fixed.Breaks(rule)) {
        // A broad fix also hides the narrow defects that are still to be found.
        if (!attempt(despite | NarrowFixes()).Breaks(rule) && record.fruitless == 0)
          return Failure{rule, fixes_, despite, NarrowFixes()};
        despite.Add(broad);
        fixed = broadly_fixed;
        continue;
      }
      despite.Add(broad);
    }
    // A failure with no cure matters most, so it must not shrink into one that has a cure.
    return Failure{rule, fixes_, attempt(every_fix).Breaks(rule) ? every_fix : despite};
  }
  return std::nullopt;
}

std::optional<Finding> Triage::Examine(const Scenario& scenario, const Trial& trial) {
  const std::optional<Failure> failure = FindNewFailure(scenario, trial);
  if (!failure) return std::nullopt;
  Finding finding = MakeFinding(model_, scenario, build_, *failure, keep_queues_);
  Record& record = records_[static_cast<std::size_t>(failure->rule)];
  if ((finding.cause.cure - record.cures).empty()) ++record.fruitless;
  record.cures.Add(finding.cause.cure);
  records_[static_cast<std::size_t>(finding.cause.rule)].cures.Add(finding.cause.cure);
  return finding;
}

}  // namespace ykchaos
