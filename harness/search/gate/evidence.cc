#include "harness/search/gate/evidence.h"

#include <cmath>
#include <numbers>

namespace ykchaos {

// The chance of these falls under an unknown bend with Jeffreys' prior, over their chance with a fair coin.
double Leaning::LogOdds() const {
  const auto heads = static_cast<double>(agreeing);
  const auto tails = static_cast<double>(opposing);
  const double log_chance = std::lgamma(heads + 0.5) + std::lgamma(tails + 0.5) - std::lgamma(heads + tails + 1);
  return (log_chance - std::log(std::numbers::pi)) / std::numbers::ln2 + heads + tails;
}

double Leaning::Lead(double cost_of_tie) const {
  constexpr double kCostOfOpposing = 3;
  return static_cast<double>(agreeing) - kCostOfOpposing * static_cast<double>(opposing) -
         cost_of_tie * static_cast<double>(ties);
}

void PairEvidence::Add(const RunPair& pair) {
  ++pairs_;
  for (const TraitGap& gap : pair.gaps) {
    auto& [lower, higher] = leanings_[gap.trait];
    Leaning& leaning = gap.IsHigherWithPatch() ? higher : lower;
    if (leaning.agreeing == 0) {
      if (lower.agreeing + higher.agreeing > 0) ++noisy_traits_[gap.trait.aspect];
      leaning = {gap, pair.seed};
    }
    ++leaning.agreeing;
  }
}

std::vector<Leaning> PairEvidence::Leanings() const {
  std::vector<Leaning> all;
  all.reserve(leanings_.size());
  for (const auto& [trait, sides] : leanings_) {
    const auto& [lower, higher] = sides;
    Leaning& leaning = all.emplace_back(higher.agreeing >= lower.agreeing ? higher : lower);
    leaning.opposing = lower.agreeing + higher.agreeing - leaning.agreeing;
    leaning.ties = pairs_ - leaning.agreeing - leaning.opposing;
  }
  return all;
}

double PairEvidence::LogOddsToProve(std::size_t scenarios) const {
  constexpr double kOddsAgainstAFalseAlarm = 1000;
  return std::log2(kOddsAgainstAFalseAlarm * static_cast<double>(scenarios * leanings_.size()));
}

// A difference stays open for as long as it shows on one seed in ten, or on one in three amid chance differences.
bool PairEvidence::IsOpen(const Leaning& leaning) const {
  constexpr std::size_t kMostPairs = 300;
  return pairs_ < kMostPairs && leaning.Lead(noisy_traits_.empty() || leaning.IsRule() ? 0.1 : 0.5) > -1;
}

double PairEvidence::LeadOverChance(const Leaning& leaning) const {
  const auto noisy = noisy_traits_.find(leaning.gap.trait.aspect);
  return leaning.Lead(0.5) - (noisy == noisy_traits_.end() ? 0 : std::log2(1 + static_cast<double>(noisy->second)));
}

}  // namespace ykchaos
