#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"
#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

using AmountEdit = std::function<void(Resources&)>;

// Visits the amounts of nodes and pods, and then those of each config, always in the same order.
void ForEachAmount(Scenario& scenario, bool keep_queues, const AmountEdit& visit) {
  for (NodeGroup* group : EditableNodeGroups(scenario)) {
    visit(group->node.capacity);
    group->node.capacity.Prune();
  }
  for (Submit* submit : ActionsOf<Submit>(scenario)) {
    PodSpec& pod = submit->pod;
    const Resources before = pod.request;
    visit(pod.request);
    if (!pod.gang) continue;
    Resources& placeholder = pod.gang->groups[pod.gang->FindGroup(pod.task_group)].size;
    if (placeholder == before) {
      placeholder = pod.request;
    } else {
      visit(placeholder);
    }
    // A scenario file gives a placeholder every type that its pod has.
    placeholder = Resources(pod.request).SubtractOnOwnTypes(pod.request) + placeholder;
  }
  for (Step& step : scenario.steps) {
    if (Resources* amounts = AmountsOf(step.action)) visit(*amounts);
  }
  if (keep_queues) return;
  for (auto* config : ConfigsOf(scenario)) {
    EditPartition(*config, [&](PartitionConfig& partition) {
      ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string&) {
        for (QueueQuota* quota : {&queue.quota, &queue.child_template}) {
          visit(quota->guaranteed);
          visit(quota->max);
        }
        for (Limit& limit : queue.limits) visit(limit.max);
      });
    });
  }
}

// Keeps the proportions, rounded up to whole units.
void Divide(Resources& amounts, ResourceType type, std::int64_t divisor) {
  if (amounts.Has(type)) amounts.Set(type, (amounts[type] + divisor - 1) / divisor * UnitOf(type));
}

void AddCutsOfWholeType(ResourceType type, const std::vector<Resources>& all, bool keep_queues, Cuts& cuts) {
  const auto add = [&](const AmountEdit& edit) {
    cuts.emplace_back([=](Scenario& cut) { ForEachAmount(cut, keep_queues, edit); });
  };
  add([type](Resources& amounts) { amounts.Erase(type); });
  if (type != kVcore) {
    add([type](Resources& amounts) {
      amounts.Erase(kVcore);
      if (amounts.Has(type)) amounts.Set(kVcore, std::min(amounts[type] / UnitOf(type), kGibibyte) * kCpu);
      amounts.Erase(type);
    });
  }
  std::int64_t common = 0;
  for (const Resources& amounts : all) common = std::gcd(common, amounts[type]);
  if (common > 0 && common < UnitOf(type) / 100) common = UnitOf(type);
  for (const std::int64_t divisor : std::set{common, 2 * UnitOf(type)}) {
    if (divisor > 0) add([=](Resources& amounts) { Divide(amounts, type, divisor); });
  }
  // A failure often survives only if a node, a guarantee and an ask all get smaller at once.
  add([type](Resources& amounts) {
    if (amounts[type] > UnitOf(type)) amounts.Set(type, amounts[type] - UnitOf(type));
  });
}

}  // namespace

void AddAmountCuts(const Scenario& scenario, bool keep_queues, Cuts& cuts) {
  Scenario copy = scenario;
  std::vector<Resources> all;
  TypeSet types;
  std::size_t outside_configs = 0;
  ForEachAmount(copy, true, [&](Resources&) { ++outside_configs; });
  ForEachAmount(copy, keep_queues, [&](Resources& amounts) {
    all.push_back(amounts);
    types = types | amounts.types();
  });
  types.Remove(kPods);
  for (const ResourceType type : types) AddCutsOfWholeType(type, all, keep_queues, cuts);
  for (std::size_t place = 0; place < all.size(); ++place) {
    const auto add = [&](auto edit) {
      cuts.emplace_back([=](Scenario& cut) {
        std::size_t next = 0;
        ForEachAmount(cut, place < outside_configs, [&](Resources& amounts) {
          if (next++ == place) edit(amounts);
        });
      });
    };
    const TypeSet present = all[place].types() & types;
    for (const ResourceType type : present) {
      if (present.size() > 1) add([type](Resources& amounts) { amounts.Erase(type); });
      const std::int64_t units = std::max<std::int64_t>((all[place][type] + UnitOf(type) - 1) / UnitOf(type), 1);
      std::vector<std::int64_t> rounder = SmallerCounts(units);
      if (units * UnitOf(type) != all[place][type]) rounder.push_back(units);
      for (const std::int64_t fewer : rounder)
        add([=](Resources& amounts) { amounts.Set(type, fewer * UnitOf(type)); });
    }
  }
}

}  // namespace ykchaos
