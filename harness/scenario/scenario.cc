#include "harness/scenario/scenario.h"

#include <utility>

#include "harness/known/known_findings.h"

namespace ykchaos {

std::optional<Fix> Expectation::fix() const { return FixCalled(because); }

std::vector<const NodeGroup*> Scenario::AllNodeGroups() const {
  std::vector<const NodeGroup*> groups;
  groups.reserve(nodes.size());
  for (const NodeGroup& group : nodes) groups.push_back(&group);
  for (const Step& step : steps) {
    if (const auto* added = std::get_if<AddNodes>(&step.action)) groups.push_back(&added->nodes);
  }
  return groups;
}

Roster Scenario::MakeRoster() const {
  std::vector<NodeEntry> entries;
  for (const NodeGroup* group : AllNodeGroups()) {
    const auto spec = std::make_shared<const NodeSpec>(group->node);
    for (int i = 0; i < group->count; ++i) entries.push_back({group->NodeName(i), spec});
  }
  return {types, std::move(entries)};
}

}  // namespace ykchaos
