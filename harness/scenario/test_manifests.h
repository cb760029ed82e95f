// For tests: a scenario that applies some manifests.
#pragma once

#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"

namespace ykchaos {

inline Scenario Applying(const std::string& manifests, const std::string& settings = "") {
  Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: a}]}]}
nodes: [{name: plain, count: 2, cpu: 4}, {name: gpu, cpu: 4, taints: [gpu], labels: {pool: gpu}}]
steps: [{at: 0s, apply: m.yaml}]
)" + settings,
                                    "s.yaml", [&](const std::filesystem::path&) { return manifests; });
  // A finding is stored with its manifests expanded, and must lose nothing by it.
  EXPECT_EQ(ScenarioText(ParseScenario(ScenarioText(scenario))), ScenarioText(scenario));
  return scenario;
}

inline std::string RefusalOf(const std::string& manifests, const std::string& settings = "") {
  try {
    Applying(manifests, settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace ykchaos
