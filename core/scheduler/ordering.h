// The order in which a cycle visits queues and applications.
// Go: core/pkg/common/resources/resources.go, core/pkg/scheduler/objects/{queue.go,sorters.go}
#pragma once

#include <algorithm>
#include <vector>

#include "core/scheduler/core.h"

namespace ykchaos {

// The children that have pending asks. The list lasts until the next call for this parent.
const std::vector<Queue*>& ChildrenInOrder(const Core& core, const Queue& parent);

void SortWaitingApplications(Queue& leaf);
bool ApplicationBefore(const Queue& leaf, const Application& left, const Application& right);

// Visits the applications that have pending asks until `visit` returns true. Until then it must not change them.
template <typename Visit>
bool ForEachWaitingApplication(const Core& core, Queue& leaf, const Visit& visit) {
  SortWaitingApplications(leaf);
  const auto before = [&](const Application* left, const Application* right) {
    return ApplicationBefore(leaf, *left, *right);
  };
  for (auto first = leaf.waiting.begin(); first != leaf.waiting.end();) {
    const bool is_alone = first + 1 == leaf.waiting.end() || before(*first, first[1]);
    const auto last = is_alone ? first + 1 : std::upper_bound(first + 2, leaf.waiting.end(), *first, before);
    const auto tied = static_cast<std::uint64_t>(last - first);
    const std::uint64_t start =
        tied == 1 ? 0 : core.draws.At("core.application.tie", leaf.key, leaf.results).Below(tied);
    for (std::uint64_t i = 0; i < tied; ++i) {
      if (visit(*first[static_cast<std::ptrdiff_t>((start + i) % tied)])) return true;
    }
    first = last;
  }
  return false;
}

}  // namespace ykchaos
