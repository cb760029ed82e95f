#include "harness/search/shrink/shrinker.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include <rapidcheck.h>

#include "core/base/signals.h"
#include "core/model/config_validation.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

// A node of the shrink tree. Its children begin with the cut that made it, since the ones before have just failed.
struct Candidate {
  std::shared_ptr<const Scenario> scenario;
  std::int64_t weight = 0;
  std::size_t cut = 0;
};

Cuts CutsOf(const Scenario& scenario, const ShrinkRules& rules) {
  Cuts cuts;
  AddRemovals(scenario, cuts);
  if (!rules.keep_queues) AddQueueCuts(scenario, cuts);
  AddPodCuts(scenario, cuts);
  AddFaultCuts(scenario, rules.fixes, cuts);
  AddAmountCuts(scenario, rules.keep_queues, cuts);
  AddTimeCuts(scenario, cuts);
  return cuts;
}

rc::Seq<Candidate> ChildrenOf(const Candidate& parent, const ShrinkRules& rules) {
  const auto cuts = std::make_shared<const Cuts>(CutsOf(*parent.scenario, rules));
  auto offsets =
      rc::seq::takeWhile(rc::seq::range(std::size_t{0}, cuts->size()), [](std::size_t) { return !Interrupted(); });
  return rc::seq::mapMaybe(std::move(offsets), [parent, cuts](std::size_t offset) -> rc::Maybe<Candidate> {
    const std::size_t cut = (parent.cut + offset) % cuts->size();
    auto child = std::make_shared<Scenario>(*parent.scenario);
    (*cuts)[cut](*child);
    if (!MakeConsistent(*child)) return rc::Nothing;
    const std::int64_t weight = WeightOf(*child);
    if (weight >= parent.weight || !HasValidConfigs(*child, parent.scenario->queues.get())) return rc::Nothing;
    return Candidate{std::move(child), weight, cut};
  });
}

Candidate RootOf(const Scenario& scenario) { return {std::make_shared<const Scenario>(scenario), WeightOf(scenario)}; }

}  // namespace

std::vector<Scenario> SmallerScenarios(const Scenario& scenario, const ShrinkRules& rules) {
  std::vector<Scenario> smaller;
  rc::seq::forEach(ChildrenOf(RootOf(scenario), rules),
                   [&](const Candidate& child) { smaller.push_back(*child.scenario); });
  return smaller;
}

Scenario Shrink(const Scenario& scenario, const ShrinkRules& rules, const std::function<bool(const Scenario&)>& holds) {
  const auto tree =
      rc::shrinkable::shrinkRecur(RootOf(scenario), [&](const Candidate& parent) { return ChildrenOf(parent, rules); });
  return *rc::shrinkable::findLocalMin(tree, [&](const Candidate& child) {
            return holds(*child.scenario);
          }).first.scenario;
}

}  // namespace ykchaos
