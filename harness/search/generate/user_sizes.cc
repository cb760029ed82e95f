#include "harness/search/generate/user_sizes.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "harness/scenario/scenario_edits.h"

namespace ykchaos {
namespace {

class SizeCount {
 public:
  explicit SizeCount(const ResourceTypes& types) : types_(types) {}

  void Add(const Resources& size, int count) {
    counts_.try_emplace(types_.Describe(size), size, 0).first->second.second += count;
  }

  std::vector<Resources> MostCommon(std::size_t most) const {
    std::vector<Counted> sorted;
    sorted.reserve(counts_.size());
    for (const auto& [text, counted] : counts_) sorted.push_back(counted);
    std::ranges::stable_sort(sorted, std::greater(), &Counted::second);
    std::vector<Resources> sizes;
    for (std::size_t i = 0; i < std::min(sorted.size(), most); ++i) sizes.push_back(sorted[i].first);
    return sizes;
  }

 private:
  using Counted = std::pair<Resources, int>;

  const ResourceTypes& types_;
  std::map<std::string, Counted> counts_;
};

}  // namespace

UserSizes SizesIn(const Scenario& scenario) {
  SizeCount nodes(scenario.types);
  for (const NodeGroup* group : scenario.AllNodeGroups()) nodes.Add(group->node.capacity, group->count);
  UserSizes sizes = {nodes.MostCommon(16)};
  SizeCount pods(scenario.types);
  for (const Submit* submit : ActionsOf<Submit>(scenario)) {
    const PodSpec& pod = submit->pod;
    const bool fits =
        std::ranges::any_of(sizes.nodes, [&](const Resources& node) { return pod.request.FitsStrict(node); });
    if (fits && !pod.foreign && !pod.daemon && pod.request.PositiveTypes().size() > 1)
      pods.Add(pod.request, submit->count);
  }
  sizes.pods = pods.MostCommon(64);
  std::erase_if(sizes.nodes, [&](const Resources& node) {
    return std::ranges::none_of(sizes.pods, [&](const Resources& pod) { return pod.FitsStrict(node); });
  });
  return sizes;
}

}  // namespace ykchaos
