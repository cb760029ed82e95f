// What the open nodes offer to an ask. The answer is kept for all asks of its shape, and only the nodes that have
// changed since are looked at again. Go: none. This only makes the model faster.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

class OpenNodes {
 public:
  // It must not be kept while another is made.
  OpenNodes(Core& core, const Resources& size, Shape shape);
  OpenNodes(Core& core, const Ask& ask);
  OpenNodes(const OpenNodes&) = delete;

  bool HaveRoom() { return Have(notes_.room, &Node::available); }
  bool HaveCapacity() { return Have(notes_.capacity, &Node::capacity); }
  ShapeNotes& notes() { return is_special_ ? unshared_ : notes_; }

 private:
  bool Have(ShapeNotes::Offer& offer, Resources Node::* amount);

  const Core& core_;
  const Resources& size_;
  ShapeNotes unshared_;
  ShapeNotes& notes_;
  // It has triggered preemption, and so shares only its size with its like.
  bool is_special_ = false;
};

}  // namespace ykchaos
