// Scenarios as GoogleTest cases:
//
//   TEST(Preemption, WaveGetsItsGuarantee) {
//     EXPECT_TRUE(HasVerdict(TightTwoQueue().WaveScenario(8), Verdict::kPass));
//   }
#pragma once

#include <cstddef>

#include <gtest/gtest.h>

#include "harness/sim/play.h"
#include "reports/tally.h"
#include "reports/terminal_report.h"

namespace ykchaos {

// Over consecutive seeds. A failure carries the explanation that `ykchaos run` would print.
inline testing::AssertionResult HasVerdict(const Scenario& scenario, Verdict wanted, std::size_t seeds = 20,
                                           FixSet fixes = {}) {
  Tally tally;
  for (std::size_t i = 0; i < seeds; ++i) {
    tally.Add(Play(scenario, scenario.seed + i, Build::For(scenario, std::nullopt, fixes), false));
  }
  return testing::AssertionResult(tally.verdict() == wanted)
         << scenario.name << " is " << kVerdicts[tally.verdict()] << ", as on seed " << tally.Example().seed << ":\n"
         << Explain(tally.Example());
}

}  // namespace ykchaos
