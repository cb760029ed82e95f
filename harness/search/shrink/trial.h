// One run, boiled down to what a search needs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "harness/stage/target.h"

namespace ykchaos {

struct Trial {
  bool Breaks(Rule rule) const { return std::ranges::count(broken, rule) > 0; }

  // The most telling first: breaches in the order that they happened, and then what is wrong at rest.
  std::vector<Rule> broken;
  ProbeSet probes;
  bool marked_victims = false;
  bool ran_out_of_time = false;
  Duration length{};
};

// What is put down to the environment breaks nothing, and nor does a run that cannot be trusted.
Trial TrialOf(const Recording& recording);

inline Trial Try(const Target& target, const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  return TrialOf(target.Play(scenario, seed, fixes));
}

// The same, but judged with the benefit of the doubt that a live run gets. What breaks a rule here can be proved there.
Trial TryAsIfLive(const Target& target, const Scenario& scenario, std::uint64_t seed, FixSet fixes);

// Those of the seeds 1 to `count` on which the rule is broken.
std::vector<std::uint64_t> SeedsThatBreak(const Target& target, const Scenario& scenario, FixSet fixes, Rule rule,
                                          std::uint64_t count, decltype(Try)* judge = Try);

}  // namespace ykchaos
