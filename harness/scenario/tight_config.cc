#include "harness/scenario/tight_config.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>

#include "core/model/config_validation.h"

namespace ykchaos {
namespace {

Resources Cpus(int count) { return count == 0 ? Resources() : Resources{{kVcore, std::int64_t{count} * 1000}}; }

Submit SmallPods(const std::string& queue, int count, std::int32_t priority) {
  return {{.name = queue,
           .app = queue,
           .queue = "root." + queue,
           .request = {{kVcore, 1000}, {kMemory, kGibibyte}, {kPods, 1}},
           .priority = priority},
          count};
}

}  // namespace

QueueConfig TightTwoQueue::Config() const {
  PartitionConfig partition;
  partition.root.submit_acl = "*";
  partition.root.quota.properties = {{"preemption.delay", FormatDuration(preemption_delay)}};
  partition.root.children = {{.name = "low", .quota = {Cpus(low_guarantee), Cpus(low_max)}},
                             {.name = "high", .quota = {Cpus(high_guarantee), Cpus(high_max)}}};
  QueueConfig config = {{partition}};
  ValidateQueueConfig(config, ResourceTypes(), "TightTwoQueue");
  return config;
}

Scenario TightTwoQueue::WaveScenario(int wave, Time wave_at) const {
  const int cluster_cpus = nodes * node_cpus;
  const Resources capacity =
      Cpus(node_cpus) +
      Resources{{kMemory, 16 * kGibibyte * node_cpus}, {kPods, std::max<std::int64_t>(kDefaultPodsPerNode, node_cpus)}};
  return {.name = "tight-two-queue",
          .queues = std::make_shared<const QueueConfig>(Config()),
          .nodes = {{{.name = "node", .capacity = capacity}, nodes}},
          .steps = {{0s, SmallPods("low", low_max == 0 ? cluster_cpus : std::min(cluster_cpus, low_max), 0)},
                    {wave_at, SmallPods("high", wave, 100)}},
          .settle = 30s,
          .require = {Requirement::kPreemption}};
}

}  // namespace ykchaos
