// Decides whether a patched binary breaks a rule that its base does not. Real runs vary, so a difference is repeated
// until it is beyond chance or gone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/run_result.h"

namespace ykchaos {

enum class Side : std::uint8_t { kPatched, kBase };

// A rule counts against one side if it shows in 3 of 6 runs there and in none of so many on the other. For two equal
// binaries that takes a rule that comes and goes. By the binomial law its chance is then under 1% with 12 runs, and
// under 0.03% with 40, which leaves room for hundreds of scenarios.
inline constexpr std::size_t kLiveRunsToAcquit = 12;
inline constexpr std::size_t kVirtualRunsToAcquit = 40;

// For one scenario.
class PatchGate {
 public:
  explicit PatchGate(std::size_t least_runs, std::size_t runs_to_acquit = kLiveRunsToAcquit)
      : least_runs_(least_runs), runs_to_acquit_(runs_to_acquit) {}

  // How many more runs that side needs now. When both need none, the gate has decided.
  std::size_t RunsWanted(Side side) const;
  void Add(Side side, const RunResult& result);

  // Too many runs of one side were inconclusive.
  bool CouldNotJudge() const { return GaveUp(Side::kPatched) || GaveUp(Side::kBase); }
  // The rules that this side breaks again and again, and the other never.
  std::vector<Rule> RulesOnlyOn(Side side) const;
  // Whether the two sides end in different ways, each time.
  bool OutcomesDiffer() const;

  std::size_t Runs(Side side) const { return Of(side).runs; }
  std::size_t RunsBreaking(Side side, Rule rule) const;
  // The first run that breaks the rule. There must be one.
  const RunResult& Example(Side side, Rule rule) const { return Of(side).examples.at(rule); }
  const std::set<std::string>& Outcomes(Side side) const { return Of(side).outcomes; }

 private:
  struct Record {
    std::size_t runs = 0;
    std::size_t inconclusive = 0;
    std::map<Rule, std::size_t> breaches;
    std::map<Rule, RunResult> examples;
    std::set<std::string> outcomes;
  };

  const Record& Of(Side side) const { return side == Side::kPatched ? patched_ : base_; }
  bool GaveUp(Side side) const;
  bool SharesAnOutcome() const;

  std::size_t least_runs_;
  std::size_t runs_to_acquit_;
  Record patched_;
  Record base_;
};

}  // namespace ykchaos
