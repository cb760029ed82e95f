// Which defect is behind a failure, found by turning fixes on.
#pragma once

#include <cstdint>
#include <span>

#include "harness/stage/target.h"

namespace ykchaos {

struct Diagnosis {
  // The most telling of the rules that the cure fixes.
  Rule rule{};
  // The smallest set of fixes with which the rule holds. Empty if there is none: the failure is new to the model.
  FixSet cure;
  // The further fixes that it takes for every other rule to hold too.
  FixSet also_needs;
  // The rule stays broken with every other narrow fix on.
  bool is_direct = true;
};

// Every fix but those of kBroadFixes.
FixSet NarrowFixes();

// The cure must work on the scenario's own seed and on `other_seeds`, so that it is not a mere change of timing.
FixSet FindCure(const Target& model, const Scenario& scenario, FixSet fixes, Rule rule,
                std::span<const std::uint64_t> other_seeds = {});

// The scenario must break `rule` on its own seed.
Diagnosis Diagnose(const Target& model, const Scenario& scenario, FixSet fixes, Rule rule,
                   std::span<const std::uint64_t> other_seeds);

}  // namespace ykchaos
