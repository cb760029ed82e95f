// The verdict on a scenario over many runs.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "reports/figure_spread.h"
#include "reports/run_result.h"

namespace ykchaos {

class Tally {
 public:
  void Add(RunResult result);

  // One failed run fails it. It is red by design if some run shows each expected rule, and vacuous only if every run
  // is.
  Verdict verdict() const;
  std::size_t runs() const { return runs_; }
  std::size_t Count(Verdict verdict) const { return counts_[static_cast<std::size_t>(verdict)]; }
  // The first run that best shows the verdict. There must have been a run.
  const RunResult& Example() const;
  // The expected rules that no run showed.
  std::vector<ExpectedRule> NeverShown() const { return never_shown_.value_or(std::vector<ExpectedRule>()); }

  const FigureSpread& figures() const { return figures_; }

 private:
  static constexpr std::size_t kVerdictCount = kVerdicts.names.size();

  std::size_t runs_ = 0;
  FigureSpread figures_;
  std::array<std::size_t, kVerdictCount> counts_{};
  std::array<RunResult, kVerdictCount> firsts_;
  std::optional<std::vector<ExpectedRule>> never_shown_;
};

}  // namespace ykchaos
