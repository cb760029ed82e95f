// What a search finds: one small scenario for each cause.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/search/shrink/failure.h"
#include "harness/verdict/conclusion.h"
#include "reports/investigation.h"

namespace ykchaos {

// Failures are grouped by this.
struct Cause {
  auto operator<=>(const Cause&) const = default;
  // A file name, which stays the same from build to build: "pod-lost-YUNIKORN-2884", "double-count-with-gang-restart"
  // or "scheduler-crashed-in-objects-Queue-TryAllocate". Two crashes in one function share it.
  std::string Name() const;
  // Also matches the names that it gets when it is shrunk less well, and so keeps more ingredients.
  std::string NameGlob() const;

  // The real binary breaks the rule where the simulator does not.
  bool only_live = false;
  // The smallest set of fixes that ends the failure. Empty if there is no such set.
  FixSet cure;
  Rule rule{};
  // What only the binary does has no cure. It is told apart by its place, or else by what it needs (ingredients.h),
  // unless it has the sign of a known defect (signs.h).
  GoPlace place;
  std::set<std::string> needs;
  std::string defect;
};

// A run that breaks such a rule has a stack to show for it.
inline bool IsBreakdown(Rule rule) {
  return rule == Rule::kSchedulerCrashed || rule == Rule::kSchedulerHung || rule == Rule::kDataRace;
}

// How a finding fared on the real binary. Inconclusive runs are left out.
struct Confirmation {
  // "confirmed (2 of 3)", "not reproduced (0 of 3)" or "not tried".
  std::string Describe() const;

  std::uint64_t shown = 0;
  std::uint64_t played = 0;
};

inline constexpr std::uint64_t kNotInTheSearch = std::numeric_limits<std::int64_t>::max();

struct Finding {
  // Whether `other` is most likely the same failure of a binary, perhaps in a scenario that has more than it needs.
  bool Covers(const Finding& other) const;
  // The live target was given its chances and never showed it. A stack is proof enough on any target.
  bool IsOnlyVirtual() const { return live.played > 1 && live.shown == 0 && !IsBreakdown(cause.rule); }

  Cause cause;
  // Shrunk unless its sign says that it is known, and named after the cause. It carries the profile and the fixes that
  // it fails with.
  Scenario scenario;
  // The further fixes that it takes to turn the scenario wholly green.
  FixSet also_needs;
  // The rule is still broken with all other narrow fixes on. So the cure removes this defect itself, and does not
  // merely keep the scenario from reaching another one.
  bool is_direct = true;
  // How many of the seeds up to kSteadySeeds show it in the simulator.
  std::uint64_t failing_seeds = 0;
  // The first run that came upon it, counted from 1.
  std::uint64_t first_run = kNotInTheSearch;
  // On the binary that was searched. For what only the binary does, this is how often the scenario fails.
  Confirmation confirmation;
  // A run in which the binary shows it, as a recording file.
  std::string recording;
  // For what only the binary does: the other rules that this run breaks, and how it then fared on the live target.
  std::vector<Rule> also_breaks;
  Confirmation live;
  // On the binary that --base names.
  Confirmation on_base;
  // Of `recording`, and only for a new finding.
  Investigation investigation;
};

// The best example of each cause. What it holds does not depend on the order in which they are added.
class Findings {
 public:
  void Add(Finding finding);
  // One finding for each defect, starting with those that have no cure. If a defect breaks several rules, the finding
  // for the most common one stands for it, and is called its lead.
  std::vector<const Finding*> InOrder() const;
  // The other rules that the defect of `lead` was seen to break.
  std::vector<const Finding*> OtherSymptoms(const Finding& lead) const;
  // Leads and other symptoms alike. A cure of several fixes is left out if it only combines earlier ones, and so is a
  // finding that a simpler one covers.
  std::vector<const Finding*> All() const;
  // The reference lasts as long as these findings do.
  Finding& Edit(const Cause& cause) { return by_cause_.at(cause); }

 private:
  std::map<Cause, Finding> by_cause_;
};

// Shrinks a failure that shows on the scenario's own seed, and finds its cause.
Finding MakeFinding(const Target& model, const Scenario& scenario, const Build& build, const Failure& failure,
                    bool keep_queues);

}  // namespace ykchaos
