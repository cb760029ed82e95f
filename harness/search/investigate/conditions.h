// The things about a scenario that a failure may hang on.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

struct Condition {
  // A noun phrase, so that "without" can stand before it: "the restart at 9s".
  std::string text;
  // Changes a copy of the scenario so that it lacks the condition.
  std::function<void(Scenario&)> remove;
  // The position of the step or fault, if the condition is a whole one.
  std::optional<std::size_t> step;
  std::optional<std::size_t> fault;
};

// Steps and faults come first, then what is special about pods, queues and nodes.
std::vector<Condition> ConditionsOf(const Scenario& scenario);

// None if the scenario makes no sense without it.
std::optional<Scenario> Without(const Condition& condition, const Scenario& scenario);

}  // namespace ykchaos
