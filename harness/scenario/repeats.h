// The keys `every`, `rate`, `until` and `times`, with which one step stands for many.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

struct Repetition {
  Time at{};
  ArrivalWindow arrival;
};

// Empty if the step does not repeat. Two steps that come at a rate need different keys. Throws InputError, also if
// there would be more than `most`.
std::vector<Repetition> ReadRepetitions(const YamlValue& step, std::uint64_t key, std::size_t most);

// Gives the names in a repetition's action the suffix -NUMBER, so that each has its own submit, application and nodes.
void NumberNames(StepAction& action, std::size_t number);

}  // namespace ykchaos
