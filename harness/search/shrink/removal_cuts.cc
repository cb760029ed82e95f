#include <algorithm>
#include <cstdint>
#include <variant>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

// Removes chunks of half the list, then of a quarter, and so on. That finds three steps among 500 in about 110 runs,
// where trying every range takes 35,000.
template <typename Item>
void AddChunkRemovals(const Scenario& scenario, std::vector<Item> Scenario::* list, Cuts& cuts) {
  const std::ptrdiff_t size = std::ssize(scenario.*list);
  for (std::ptrdiff_t width = std::max<std::ptrdiff_t>(size / 2, 1); width > 0; width /= 2) {
    for (std::ptrdiff_t first = 0; first < size; first += width) {
      cuts.emplace_back([=](Scenario& cut) {
        (cut.*list).erase((cut.*list).begin() + first, (cut.*list).begin() + std::min(first + width, size));
      });
    }
  }
}

void SetCount(Submit& submit, int count) {
  if (submit.pod.gang) {
    int& members = submit.pod.gang->groups[submit.pod.gang->FindGroup(submit.pod.task_group)].min_member;
    members = std::max(members - submit.count + count, 1);
  }
  submit.count = count;
}

// A full cluster stays full only if its nodes go together with a share of the pods.
void KeepShare(Scenario& scenario, int kept, int of) {
  for (Submit* submit : ActionsOf<Submit>(scenario)) SetCount(*submit, (submit->count * kept + of - 1) / of);
}

void AddNodeRemovals(const Scenario& scenario, Cuts& cuts) {
  const std::vector<const NodeGroup*> groups = scenario.AllNodeGroups();
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const int count = groups[group]->count;
    for (const std::int64_t fewer : SmallerCounts(count)) {
      for (const bool with_pods : {true, false}) {
        cuts.emplace_back([=](Scenario& cut) {
          EditableNodeGroups(cut)[group]->count = static_cast<int>(fewer);
          if (with_pods) KeepShare(cut, static_cast<int>(fewer), count);
        });
      }
    }
    if (groups[group]->node.labels.empty() && groups[group]->node.taints.empty()) continue;
    cuts.emplace_back([=](Scenario& cut) { EditableNodeGroups(cut)[group]->node.labels.clear(); });
    cuts.emplace_back([=](Scenario& cut) { EditableNodeGroups(cut)[group]->node.taints.clear(); });
  }
}

// Takes the pods away with the room that they had on the first nodes.
void RemoveWithRoom(Scenario& scenario, std::size_t step, int removed) {
  Submit& submit = SubmitAt(scenario, step);
  Resources& capacity = scenario.nodes[0].node.capacity;
  for (const ResourceType type : submit.pod.request.types() & capacity.types()) {
    const std::int64_t left = capacity[type] - submit.pod.request[type] * removed;
    if (type != kPods && left > 0) capacity.Set(type, left);
  }
  SetCount(submit, submit.count - removed);
  if (submit.count == 0) scenario.steps.erase(scenario.steps.begin() + static_cast<std::ptrdiff_t>(step));
}

}  // namespace

void AddRemovals(const Scenario& scenario, Cuts& cuts) {
  // Each run of a large scenario is dear, and a smaller copy of the whole mostly fails as it does.
  for (const int parts : CountPods(scenario) > kFewPods ? std::vector{8, 2} : std::vector<int>()) {
    cuts.emplace_back([=](Scenario& cut) {
      for (NodeGroup* group : EditableNodeGroups(cut)) group->count = (group->count + parts - 1) / parts;
      KeepShare(cut, 1, parts);
    });
  }
  AddChunkRemovals(scenario, &Scenario::faults, cuts);
  AddChunkRemovals(scenario, &Scenario::steps, cuts);
  if (scenario.nodes.size() > 1) AddChunkRemovals(scenario, &Scenario::nodes, cuts);
  AddNodeRemovals(scenario, cuts);
  for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
    const auto* submit = std::get_if<Submit>(&scenario.steps[step].action);
    if (submit == nullptr) continue;
    for (const std::int64_t fewer : SmallerCounts(submit->count)) {
      cuts.emplace_back([=](Scenario& cut) { SetCount(SubmitAt(cut, step), static_cast<int>(fewer)); });
      if (submit->pod.gang)
        cuts.emplace_back([=](Scenario& cut) { SubmitAt(cut, step).count = static_cast<int>(fewer); });
    }
    if (scenario.nodes.empty() || submit->count == 0 || scenario.keeps_sizes) continue;
    cuts.emplace_back([=, all = submit->count](Scenario& cut) { RemoveWithRoom(cut, step, all); });
    if (submit->count > 1) cuts.emplace_back([=](Scenario& cut) { RemoveWithRoom(cut, step, 1); });
  }
}

}  // namespace ykchaos
