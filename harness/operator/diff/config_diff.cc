#include "harness/operator/diff/config_diff.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "harness/operator/diff/comparisons.h"
#include "harness/operator/guarantees/config_verdict.h"
#include "harness/sim/play.h"
#include "harness/yunikorn/config/config_reader.h"

namespace ykchaos {
namespace {

FoundConfig ReadRunnable(const ConfigText& source, ResourceTypes& types) {
  FoundConfig found = FindQueueConfig(source.text, source.file, types);
  RequireRunnable(*found.config, found.file);
  RequireSmallEnoughToJudge(*found.config, found.file);
  return found;
}

// A dump and a scenario each number their resource types in their own way, so the configs are read anew for each.
ConfigPair ReadPair(const DiffRequest& request, const ResourceTypes& types) {
  ConfigPair pair = {types};
  pair.before = ReadRunnable(request.before, pair.types);
  pair.after = ReadRunnable(request.after, pair.types);
  return pair;
}

FigureSpread FiguresUnder(QueueConfig config, const ResourceTypes& types, const DiffRequest& request) {
  Scenario scenario = *request.workload;
  config.settings.insert(scenario.queues->settings.begin(), scenario.queues->settings.end());
  scenario.queues = std::make_shared<const QueueConfig>(std::move(config));
  scenario.types = types;
  FigureSpread spread;
  for (std::size_t i = 0; i < request.seeds; ++i)
    spread.Add(Play(scenario, scenario.seed + i, Build::For(scenario)).figures);
  return spread;
}

}  // namespace

std::size_t ConfigDiff::CountOf(Change::Effect effect) const {
  return std::ranges::count(changes, effect, &Change::effect);
}

ConfigDiff DiffConfigs(const DiffRequest& request) {
  ConfigDiff diff = {request.before.file, request.after.file};
  ConfigPair pair;
  pair.before = ReadRunnable(request.before, pair.types);
  try {
    pair.after = ReadRunnable(request.after, pair.types);
  } catch (const RefusedConfig& refusal) {
    diff.changes.push_back(
        {.topic = Change::Topic::kReload,
         .effect = Change::Effect::kWorse,
         .kind = "refused",
         .text = "YuniKorn refuses the new config. It goes on with the old one, and may not start again",
         .details = {refusal.what()}});
    return diff;
  }
  diff.notices = pair.before.notices;
  diff.notices.insert(diff.notices.end(), pair.after.notices.begin(), pair.after.notices.end());

  const auto add = [&](Changes more) { std::ranges::move(more, std::back_inserter(diff.changes)); };
  const QueueMap before(pair.before.config, pair.types, FindEntrances(pair.before.config, pair.types));
  const QueueMap after(pair.after.config, pair.types, FindEntrances(pair.after.config, pair.types));
  Changes rights = PreemptionChanges(before, after);
  add(GuaranteeChanges(pair, before, after, rights));
  add(std::move(rights));
  add(ReloadChanges(pair));
  add(AmountChanges(pair));
  add(PlacementChanges(pair, request.cluster));
  if (request.cluster != nullptr)
    add(PodChanges(ReadPair(request, request.cluster->pool.types), *request.cluster, diff.notices));
  std::ranges::stable_sort(diff.changes, {},
                           [](const Change& change) { return std::pair(change.topic, change.effect); });

  if (request.workload != nullptr) {
    const ConfigPair own = ReadPair(request, request.workload->types);
    diff.figures = {FiguresUnder(*own.before.config, own.types, request),
                    FiguresUnder(*own.after.config, own.types, request)};
  }
  return diff;
}

}  // namespace ykchaos
