// Shrinks a failing scenario without letting it turn into another failure, or into one that needs a lucky seed.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "harness/search/shrink/go_place.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/stage/target.h"

namespace ykchaos {

// A scenario is played with this many seeds to see how steadily it fails.
inline constexpr std::uint64_t kSteadySeeds = 20;

struct Failure {
  Rule rule{};
  // The scheduler that breaks the rule.
  FixSet fixes;
  // Only for the model. It still breaks the rule with these fixes added, so the failure is none of their defects.
  FixSet despite;
  // It no longer does with these added as well, so the failure is one of their defects. Empty if that is not known.
  FixSet cured_by;
  // Only for a binary. A crash or race anywhere else is another failure.
  GoPlace place;
};

struct ShrinkOptions {
  bool keep_queues = false;
  // On the model, no cut may lower how many of this many seeds the failure shows on.
  std::uint64_t watched_seeds = kSteadySeeds;
  ShrinkProgress on_progress = [](const Scenario&) {};

  // The rest is for a binary, whose runs are slow and may not repeat themselves.

  // A candidate is played with one seed after another, from its own on. It is taken if it fails `failures` times, each
  // time within `tries` runs. With one failure the walk drifts toward scenarios that fail only by luck.
  std::uint64_t tries = 1;
  std::uint64_t failures = 2;
  std::size_t jobs = 1;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  // A quicker target, to tell which hits of a fault fire. Null for the binary itself.
  const Target* guide = nullptr;
  // Much smaller scenarios that may fail too. They are tried before any cut.
  std::vector<Scenario> guesses;
  // Candidates that this turns down are not played.
  std::function<bool(const Scenario&)> allows = [](const Scenario&) { return true; };
  // A failing run that this turns down has another cause, and does not count.
  std::function<bool(const Recording&)> has_same_cause = [](const Recording&) { return true; };
};

struct ShrunkFailure {
  // As its file would read. It has no `require` or `outcome`, and its seed is one on which it has failed.
  Scenario scenario;
  // On the model: those up to kSteadySeeds on which it fails as a live run would be judged.
  std::vector<std::uint64_t> seeds;
  // On a binary: how many runs it took.
  std::uint64_t runs = 0;
};

// The failure must show on the scenario's own seed, if not every time. No cut is taken that makes a run much longer.
// Forks if there are several jobs.
ShrunkFailure ShrinkFailure(const Target& target, const Scenario& scenario, const Failure& failure,
                            const ShrinkOptions& options);

// A first pass on the model, for a scenario too large to play with many seeds and fixes. It goes by one run for each
// cut, and stops at a hundred pods.
Scenario ShrinkRoughly(const Target& model, Scenario scenario, const Failure& failure, const ShrinkOptions& options);

}  // namespace ykchaos
