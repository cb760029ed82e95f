#include "harness/search/investigate/investigate.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/signals.h"
#include "harness/search/investigate/conditions.h"
#include "harness/search/investigate/log_lines.h"
#include "harness/search/investigate/parting.h"
#include "harness/search/investigate/story.h"
#include "harness/verdict/conclusion.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kFirstSeeds = 4;
constexpr std::uint64_t kMostSeeds = 20;
// A scenario with more conditions than this should be shrunk first.
constexpr std::size_t kMostConditions = 80;

// How often a variant must pass before we believe it. If it failed as often as the scenario does, it would pass that
// often in a row less than once in twenty.
std::uint64_t PassesNeeded(const Investigation& found) {
  if (found.shown == found.played) return 2;
  const double passing = 1 - static_cast<double>(found.shown) / static_cast<double>(found.played);
  return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(std::ceil(std::log(0.05) / std::log(passing))), 2,
                                   kMostSeeds);
}

class Investigator {
 public:
  Investigator(const Subject& subject, const Scenario& scenario, std::optional<Rule> rule)
      : subject_(subject), scenario_(scenario), rule_(rule), conditions_(ConditionsOf(scenario)) {}

  Inquiry Run(std::chrono::steady_clock::time_point deadline) {
    found_.is_of_model = subject_.target.IsModel();
    Reproduce();
    if (!failure_) return {std::move(found_)};
    auto& failure = *failure_;
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      const bool has_time = i < kMostConditions && !Interrupted() && std::chrono::steady_clock::now() < deadline;
      if (!has_time || !TryWithout(conditions_[i], failure)) ++found_.untried;
    }
    TellStory(scenario_, failure.recording.history, failure.violation, needed_, found_);
    found_.log = LinesThatMatter(failure.recording.log.text, nearest_log_, failure.violation.pods);
    NameFunctions();
    return {std::move(found_), std::move(failure.recording), failure.seed, failure.violation.rule};
  }

 private:
  enum class Outcome : std::uint8_t { kFails, kPasses, kUnknown };
  struct Attempt {
    std::uint64_t seed;
    Recording recording;
    Outcome outcome = Outcome::kUnknown;
    ReportedViolation violation;
  };

  Attempt Play(const Scenario& scenario, std::uint64_t seed) const {
    Attempt attempt = {seed, subject_.target.Play(scenario, seed, subject_.fixes)};
    if (!attempt.recording.doubt.empty()) return attempt;
    const RunResult result = Conclude(scenario, {seed}, attempt.recording);
    const ReportedViolation* lead = LeadViolation(result);
    const std::optional<Rule> rule = rule_ || lead == nullptr ? rule_ : lead->rule;
    const auto own = std::ranges::find_if(result.violations, [&](const ReportedViolation& violation) {
      return violation.rule == rule && !violation.environment;
    });
    if (own != result.violations.end()) {
      attempt.outcome = Outcome::kFails;
      attempt.violation = *own;
    } else if (!rule || std::ranges::count(result.not_checked, *rule) == 0) {
      attempt.outcome = Outcome::kPasses;
    }
    return attempt;
  }

  static void Keep(const Attempt& attempt, std::vector<Blocks>& runs) {
    if (!attempt.recording.blocks.empty()) runs.push_back(attempt.recording.blocks);
  }

  void Reproduce() {
    for (std::uint64_t i = 0; i < (failure_ ? kFirstSeeds : kMostSeeds) && !Interrupted(); ++i) {
      Attempt attempt = Play(scenario_, scenario_.seed + i);
      if (attempt.outcome == Outcome::kUnknown) continue;
      ++found_.played;
      if (attempt.outcome == Outcome::kPasses) continue;
      ++found_.shown;
      Keep(attempt, spectrum_.failing);
      rule_ = attempt.violation.rule;
      if (!failure_) failure_ = std::move(attempt);
    }
  }

  // How far the runs of a passing variant are from the failure: by coverage if that has any, and else by the logs.
  std::size_t Distance(const Attempt& failure, const std::vector<Blocks>& reached, const std::string& log) const {
    if (subject_.coverage == nullptr || spectrum_.failing.empty())
      return CountKindsOnlyIn(failure.recording.log.text, log);
    return reached.empty() ? 0 : CountSuspects(*subject_.coverage, spectrum_.failing, reached);
  }

  // Returns false if a run could not tell.
  bool TryWithout(const Condition& condition, const Attempt& failure) {
    const std::optional<Scenario> variant = Without(condition, scenario_);
    if (!variant || !subject_.target.CanPlay(*variant)) return true;
    std::vector<Blocks> reached;
    std::string log;
    for (std::uint64_t i = 0; i < PassesNeeded(found_); ++i) {
      Attempt attempt = Play(*variant, failure.seed + i);
      if (attempt.outcome == Outcome::kUnknown) return false;
      if (attempt.outcome == Outcome::kFails) {
        Keep(attempt, spectrum_.failing_variants);
        found_.not_needed.push_back(condition.text);
        return true;
      }
      Keep(attempt, reached);
      log = std::move(attempt.recording.log.text);
    }
    needed_.push_back(&condition);
    found_.needed.push_back(condition.text);
    spectrum_.passing_variants.insert(spectrum_.passing_variants.end(), reached.begin(), reached.end());
    // A passing run that reaches all that the failing one does differs only in its data, and points to no place.
    if (const std::size_t distance = Distance(failure, reached, log); distance > 0 && distance < least_distance_) {
      least_distance_ = distance;
      found_.nearest = condition.text;
      nearest_log_ = std::move(log);
      spectrum_.nearest = std::move(reached);
    }
    return true;
  }

  void NameFunctions() {
    if (found_.is_of_model) return;
    if (rule_ == Rule::kSchedulerCrashed || rule_ == Rule::kSchedulerHung || rule_ == Rule::kDataRace) {
      found_.why_no_functions = "The stack above names the Go functions.";
    } else if (subject_.coverage == nullptr) {
      found_.why_no_functions =
          "The Go functions are named only for a binary built with -cover, on the virtual target.";
    } else {
      if (!spectrum_.failing.empty() && !spectrum_.nearest.empty())
        found_.functions = WhereRunsPart(*subject_.coverage, spectrum_);
      if (found_.functions.empty())
        found_.why_no_functions = "No passing run was found that reaches other Go statements.";
    }
  }

  const Subject& subject_;
  const Scenario& scenario_;
  std::optional<Rule> rule_;
  std::vector<Condition> conditions_;
  std::optional<Attempt> failure_;
  std::vector<const Condition*> needed_;
  Spectrum spectrum_;
  std::size_t least_distance_ = std::numeric_limits<std::size_t>::max();
  std::string nearest_log_;
  Investigation found_;
};

}  // namespace

Inquiry Investigate(const Subject& subject, const Scenario& scenario, std::optional<Rule> rule,
                    std::chrono::steady_clock::time_point deadline) {
  return Investigator(subject, scenario, rule).Run(deadline);
}

}  // namespace ykchaos
