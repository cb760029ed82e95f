#include "harness/scenario/scenario_warnings.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <variant>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {

std::vector<std::string> WarningsAbout(const Scenario& scenario) {
  std::vector<const QueueConfig*> configs = {scenario.queues.get()};
  for (const Step& step : scenario.steps) {
    if (const auto* reload = std::get_if<Reload>(&step.action)) configs.push_back(reload->queues.get());
  }
  std::vector<std::string> leaves;
  for (const QueueConfig* config : configs) {
    if (!config->DefaultPartition()->placement_rules.empty()) return {};
    std::ranges::copy(ConfiguredLeaves(*config->DefaultPartition()), std::back_inserter(leaves));
  }

  std::vector<std::string> warnings;
  const bool has_default = std::ranges::count(leaves, "root.default") > 0;
  for (const Step& step : scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr || submit->pod.foreign || (submit->pod.queue.empty() && has_default)) continue;
    const std::string queue = Lower(submit->pod.queue);
    if (std::ranges::count(leaves, queue) + std::ranges::count(leaves, "root." + queue) > 0) continue;
    warnings.push_back(
        fmt::format("submit {} will {}: {}", submit->pod.name, has_default ? "go to root.default" : "be rejected",
                    UnknownName("leaf queue", queue, std::vector<std::string_view>(leaves.begin(), leaves.end()))));
  }
  return warnings;
}

}  // namespace ykchaos
