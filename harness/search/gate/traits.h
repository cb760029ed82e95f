// Turns a run into named numbers, so that two runs can be compared one number at a time.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"

namespace ykchaos {

// The kinds of behaviour, from the one that matters most to the one that matters least.
enum class Aspect : std::uint8_t { kBrokenRules, kOutcome, kVictims, kOrder, kNodes, kTiming, kEvents, kTotals };
inline constexpr auto kAspects =
    NameEnum<Aspect>("aspect", "rules", "outcome", "victims", "order", "nodes", "timing", "events", "totals");

struct Trait {
  auto operator<=>(const Trait&) const = default;

  Aspect aspect{};
  // What it is about, in words that are the same in every scenario. For a rule this is the rule's name.
  std::string topic;
  // "the core marks a pod of low as a victim for a pod of high".
  std::string what;
};

// Most are counts, and a count that is missing is 0. A time or a place in an order that is missing is not compared.
using Traits = std::map<Trait, double>;

// Leaves out the aspects after `finest`.
Traits TraitsOf(const Scenario& scenario, const Recording& recording, Aspect finest);

struct TraitGap {
  bool IsHigherWithPatch() const { return patched > base; }
  // "2 with the patch and 1 without".
  std::string DescribeValues() const;

  Trait trait;
  double patched = 0;
  double base = 0;
};

std::vector<TraitGap> GapsBetween(const Traits& patched, const Traits& base);

// Two times that are closer than this count as equal. The core polls every 100 ms, and a line of logging can move it.
inline constexpr Duration kSameMoment = 500ms;

}  // namespace ykchaos
