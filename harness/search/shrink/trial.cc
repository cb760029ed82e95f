#include "harness/search/shrink/trial.h"

#include <utility>

#include "oracles/judge.h"

namespace ykchaos {

Trial TrialOf(const Recording& recording) {
  if (!recording.doubt.empty()) return {};
  Trial trial = {.probes = recording.probes,
                 .marked_victims = std::ranges::count(recording.history.events, EventKind::kMarked, &Event::kind) > 0,
                 .ran_out_of_time = recording.ending == Ending::kOutOfTime,
                 .length = recording.snapshot.at};
  std::vector<std::pair<Time, Rule>> breaches;
  for (const Violation& violation : Judge(recording.history, recording.snapshot).violations) {
    if (!violation.environment)
      breaches.emplace_back(InfoOf(violation.rule).needs_rest ? kNever : violation.began, violation.rule);
  }
  std::ranges::sort(breaches);
  for (const auto& [began, rule] : breaches) {
    if (!trial.Breaks(rule)) trial.broken.push_back(rule);
  }
  return trial;
}

Trial TryAsIfLive(const Target& target, const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  Recording recording = target.Play(scenario, seed, fixes);
  recording.history.unseen_lag = kLiveUnseenLag;
  return TrialOf(recording);
}

std::vector<std::uint64_t> SeedsThatBreak(const Target& target, const Scenario& scenario, FixSet fixes, Rule rule,
                                          std::uint64_t count, decltype(Try)* judge) {
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    if (judge(target, scenario, seed, fixes).Breaks(rule)) seeds.push_back(seed);
  }
  return seeds;
}

}  // namespace ykchaos
