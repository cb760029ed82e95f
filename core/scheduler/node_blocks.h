// Lets preemption's walk over the nodes, which is in id order, skip whole blocks of them that have nothing to offer.
// Go: none. This index only makes the model faster.
#pragma once

#include <algorithm>
#include <vector>

#include "core/scheduler/books.h"

namespace ykchaos {

class NodeBlocks {
 public:
  void Touch(NodeId node) {
    if (node.value / kSize < blocks_.size()) blocks_[node.value / kSize].is_stale = true;
  }

  // Visits at least the schedulable nodes that have `room` available and no reservation that is sure to stay, until
  // `visit` returns true.
  template <typename Visit>
  void ForEach(const IdVector<NodeId, Node>& nodes, const IdVector<AskId, Ask>& asks, const Resources& room,
               const Visit& visit) const {
    for (std::size_t first = 0; first < nodes.size(); first += kSize) {
      const std::size_t end = std::min(first + kSize, nodes.size());
      if (nodes.size() > kSize && !MayOffer(first, end, nodes, asks, room)) continue;
      for (std::size_t node = first; node < end; ++node) {
        if (visit(NodeId(node))) return;
      }
    }
  }

 private:
  static constexpr std::size_t kSize = 32;

  struct Block {
    bool is_stale = true;
    bool has_usable_node = false;
    Resources most_available;
  };

  bool MayOffer(std::size_t first, std::size_t end, const IdVector<NodeId, Node>& nodes,
                const IdVector<AskId, Ask>& asks, const Resources& room) const;

  mutable std::vector<Block> blocks_;
};

}  // namespace ykchaos
