// Go: none. This index only makes the model faster.
#include "core/scheduler/node_blocks.h"

namespace ykchaos {

bool NodeBlocks::MayOffer(std::size_t first, std::size_t end, const IdVector<NodeId, Node>& nodes,
                          const IdVector<AskId, Ask>& asks, const Resources& room) const {
  if (first / kSize == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[first / kSize];
  if (block.is_stale) {
    block = {.is_stale = false};
    for (std::size_t index = first; index < end; ++index) {
      const Node& node = nodes[NodeId(index)];
      const auto stays = [&](AskId holder) { return asks[holder].HoldsReservationFirmly(); };
      if (!node.schedulable || std::ranges::any_of(node.reservations, stays)) continue;
      block.has_usable_node = true;
      block.most_available.RaiseTo(node.available);
    }
  }
  return block.has_usable_node && room.FitsStrict(block.most_available);
}

}  // namespace ykchaos
