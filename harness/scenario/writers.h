// Scenarios and queue configs as the text that their readers take, with defaults left out.
#pragma once

#include <string>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// A queues.yaml for YuniKorn.
std::string QueueConfigText(const QueueConfig& config, const ResourceTypes& types);

// Self-contained: its queue configs are inline.
std::string ScenarioText(const Scenario& scenario);

}  // namespace ykchaos
