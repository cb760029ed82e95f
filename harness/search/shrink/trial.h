// One simulated run, boiled down to what a search needs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "harness/sim/simulate.h"

namespace ykchaos {

struct Trial {
  bool Breaks(Rule rule) const { return std::ranges::count(broken, rule) > 0; }

  // The most telling first: breaches in the order that they happened, and then what is wrong at rest.
  std::vector<Rule> broken;
  ProbeSet probes;
  bool marked_victims = false;
  bool ran_out_of_time = false;
};

// What is put down to the environment breaks nothing.
Trial TrialOf(const Recording& recording);

inline Trial Try(const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  return TrialOf(Simulate(scenario, {seed, fixes}));
}

// The same, but judged with the benefit of the doubt that a live run gets. What breaks a rule here can be proved there.
Trial TryAsIfLive(const Scenario& scenario, std::uint64_t seed, FixSet fixes);

// Those of the seeds 1 to `count` on which the rule is broken.
std::vector<std::uint64_t> SeedsThatBreak(const Scenario& scenario, FixSet fixes, Rule rule, std::uint64_t count,
                                          decltype(Try)* judge = Try);

}  // namespace ykchaos
