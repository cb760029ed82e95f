// Order among nodes: of the nodes that have room, an ask gets the least used under the policy `fair`, and the most used
// under `binpacking`.
#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "oracles/fit.h"
#include "oracles/order.h"

namespace ykchaos {
namespace {

// How much of a node is in use: the weighted mean over the resource types that it has.
class Utilization {
 public:
  explicit Utilization(const Replay& replay) : replay_(replay) {
    const auto& written = replay.config().node_sort_weights;
    if (written.empty()) weights_[kVcore] = weights_[kMemory] = 1;
    for (const auto& [name, weight] : written) {
      if (const std::optional<ResourceType> type = replay.roster().types().Find(name)) weights_[*type] = weight;
    }
  }

  double Of(NodeId node) const {
    const Resources& capacity = replay_.roster().Spec(node).capacity;
    double sum = 0;
    double total_weight = 0;
    for (const ResourceType type : capacity.types()) {
      if (weights_[type] == 0 || capacity[type] == 0) continue;
      sum += weights_[type] * static_cast<double>(replay_[node].used[type]) / static_cast<double>(capacity[type]);
      total_weight += weights_[type];
    }
    return total_weight > 0 ? sum / total_weight : 0;
  }

 private:
  const Replay& replay_;
  std::array<double, kMaxResourceTypes> weights_{};
};

// Whether the core surely has the node open, and counts on it just the pods that are there.
bool CoreSeesAsItIs(const Choice& choice, NodeId node) {
  const Event* release = choice.news.UnfinishedRelease(choice.event.at);
  const auto is_counted = [&](PodId pod) { return choice.replay[pod].booked || choice.roster().Spec(pod).foreign; };
  return !choice.replay[node].was_closed && choice.news.KnowsPodsOn(node, choice.event.at) &&
         (release == nullptr || release->node != node) && std::ranges::all_of(choice.replay[node].placed, is_counted);
}

}  // namespace

void CheckNodeOrder(const Choice& choice, Violations& found) {
  const Event& event = choice.event;
  const Replay& replay = choice.replay;
  const Roster& roster = choice.roster();
  if (replay[event.pod].placed_on || replay[event.pod].ended != kNever || !choice.news.KnowsWhereItFits(event.pod))
    return;
  const bool packs = replay.config().node_sort_type == "binpacking";
  const Utilization utilization(replay);
  const double chosen = utilization.Of(event.node);
  for (const NodeId node : roster.nodes().ids()) {
    if (node == event.node || !choice.news.KnowsAsOpen(node) || !replay[node].reserved_by.empty()) continue;
    const double other = utilization.Of(node);
    if ((packs ? other - chosen : chosen - other) < kLeastClearLead || !Usage::AsItIs(replay).Fits(event.pod, node) ||
        !roster.MayRunOn(event.pod, node) || !CoreSeesAsItIs(choice, node))
      continue;
    if (!CoreSeesAsItIs(choice, event.node)) return;
    found.push_back(
        {.rule = Rule::kBetterNodePassedOver,
         .message = fmt::format("{} is placed on {}, which is {:.1f}% used, although the node sorting policy "
                                "is {} and it fits on {}, which is {:.1f}% used",
                                roster.Name(event.pod), roster.Name(event.node), 100 * chosen,
                                packs ? "binpacking" : "fair", roster.Name(node), 100 * other),
         .pods = {event.pod},
         .nodes = {event.node, node},
         .began = event.at});
    return;
  }
}

}  // namespace ykchaos
