#include "harness/search/gate/pairs.h"

#include <algorithm>
#include <span>
#include <string_view>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/coverage/coverage.h"

namespace ykchaos {
namespace {

std::string DescribeOutcome(const Traits& traits) {
  std::vector<std::string> parts;
  for (const auto& [trait, count] : traits) {
    if (trait.aspect == Aspect::kOutcome) parts.push_back(fmt::format("{} {}", count, trait.what));
  }
  return Join(parts, "; ");
}

std::vector<std::string> RulesAmong(const Traits& traits) {
  std::vector<std::string> rules;
  for (const auto& [trait, count] : traits) {
    if (trait.aspect == Aspect::kBrokenRules) rules.push_back(trait.topic);
  }
  return rules;
}

// A worker sends a pair as fields that each end in a zero byte.
std::string PairToText(const RunPair& pair) {
  std::string text;
  const auto add = [&](const auto&... fields) {
    for (std::string field : {fmt::format("{}", fields)...}) {
      std::erase(field, '\0');
      text += field + '\0';
    }
  };
  add(pair.seed, pair.doubt, pair.is_base_in_doubt, pair.patched_outcome, pair.base_outcome,
      Join(pair.patched_rules, " "), Join(pair.base_rules, " "), BlocksToText(pair.blocks));
  for (const TraitGap& gap : pair.gaps)
    add(kAspects[gap.trait.aspect], gap.trait.topic, gap.trait.what, gap.patched, gap.base);
  return text;
}

RunPair PairFromText(const std::string& text) {
  const std::vector<std::string_view> fields = Split(text, '\0');
  std::size_t taken = 0;
  const auto next = [&] { return std::string(fields.at(taken++)); };
  const auto next_words = [&] {
    std::vector<std::string> words;
    for (const std::string_view word : Split(fields.at(taken++), ' ')) {
      if (!word.empty()) words.emplace_back(word);
    }
    return words;
  };
  RunPair pair = {std::stoull(next()), next(),       next() == "true",      next(), next(),
                  next_words(),        next_words(), BlocksFromText(next())};
  while (taken + 1 < fields.size())
    pair.gaps.push_back({{kAspects.Parse(next()), next(), next()}, std::stod(next()), std::stod(next())});
  return pair;
}

}  // namespace

RunPair PairOf(const Scenario& scenario, std::uint64_t seed, const Recording& patched, const Recording& base,
               Aspect finest) {
  RunPair pair = {.seed = seed, .is_base_in_doubt = !base.doubt.empty(), .blocks = patched.blocks};
  // A patch that keeps the scheduler from starting where the base starts leaves no doubt.
  const bool has_started = !patched.doubt.starts_with(kDidNotStart);
  if (pair.is_base_in_doubt) {
    pair.doubt = "without the patch, " + base.doubt;
  } else if (!patched.doubt.empty() && has_started) {
    pair.doubt = "with the patch, " + patched.doubt;
  }
  if (!pair.doubt.empty()) return pair;
  const Traits with_patch = TraitsOf(scenario, patched, finest);
  const Traits without = TraitsOf(scenario, base, finest);
  pair.patched_outcome = DescribeOutcome(with_patch);
  pair.base_outcome = DescribeOutcome(without);
  pair.patched_rules = RulesAmong(with_patch);
  pair.base_rules = RulesAmong(without);
  pair.gaps = GapsBetween(with_patch, has_started ? without : Traits());
  return pair;
}

void PlayPairs(const Contenders& contenders, const PairBatch& batch) {
  Work work = {.pieces = batch.pairs};
  work.produce = [&](std::size_t piece) {
    const auto [scenario, seed] = batch.scenario_and_seed(piece);
    return PairToText(PairOf(scenario, seed, contenders.patched.Play(scenario, seed),
                             contenders.base.Play(scenario, seed), contenders.finest));
  };
  work.consume = [&](std::size_t piece, const std::string& text) {
    // An interrupt may have cut one of the two runs short.
    if (!Interrupted()) batch.consume(piece, PairFromText(text));
  };
  work.wants_more = [&](std::size_t) { return std::chrono::steady_clock::now() < batch.deadline; };
  RunInWorkers(work, contenders.jobs);
}

}  // namespace ykchaos
