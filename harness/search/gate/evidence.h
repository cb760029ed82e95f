// Tells a real difference between two schedulers from chance, in one scenario.
//
// If the two behave alike, then whenever a trait differs in a pair, it is as likely to be higher on one side as on the
// other. That holds however they draw their random numbers. So each trait is a coin, and a difference is proved when
// the coin has fallen so unevenly that the odds against a fair one pass a bound. Ville's inequality says that a fair
// coin ever reaches odds of N with a chance of at most 1 in N, so the gate may look after every pair.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "harness/search/gate/pairs.h"

namespace ykchaos {

// How one trait has fallen, seen from the side on which it was higher more often.
struct Leaning {
  // The odds that the coin is bent, as a power of two.
  double LogOdds() const;
  // It grows by one with each pair that agrees, and falls with the others. It only decides what is played next.
  double Lead(double cost_of_tie) const;
  bool IsRule() const { return gap.trait.aspect == Aspect::kBrokenRules; }
  bool IsHarm() const { return IsRule() && gap.IsHigherWithPatch(); }

  // From the first pair that agreed.
  TraitGap gap;
  std::uint64_t seed = 0;
  std::size_t agreeing = 0;
  std::size_t opposing = 0;
  std::size_t ties = 0;
};

class PairEvidence {
 public:
  // The pair must be in no doubt.
  void Add(const RunPair& pair);

  std::size_t pairs() const { return pairs_; }
  bool HasGaps() const { return !leanings_.empty(); }
  // In the order of their traits.
  std::vector<Leaning> Leanings() const;

  // The odds that a proof takes, as a power of two. They rise with the number of coins, which is the number of
  // `scenarios` that have had a gap, times the traits that have had one here.
  double LogOddsToProve(std::size_t scenarios) const;
  // Whether more pairs may still prove it.
  bool IsOpen(const Leaning& leaning) const;
  // Its lead, less what chance would give the luckiest of the traits that have fallen both ways in its aspect.
  double LeadOverChance(const Leaning& leaning) const;

 private:
  std::size_t pairs_ = 0;
  // How many traits of each aspect have been higher on both sides, and so are left to chance.
  std::map<Aspect, std::size_t> noisy_traits_;
  // For the pairs in which the trait was lower with the patch, and for those in which it was higher.
  std::map<Trait, std::pair<Leaning, Leaning>> leanings_;
};

}  // namespace ykchaos
