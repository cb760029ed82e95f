// Go: none. This only makes the model faster.
#include "core/scheduler/open_nodes.h"

#include <algorithm>

namespace ykchaos {
namespace {

ShapeNotes& NotesOn(Core& core, Shape shape) {
  if (shape >= core.shape_notes.size()) core.shape_notes.resize(shape + 1);
  return core.shape_notes[shape];
}

}  // namespace

OpenNodes::OpenNodes(Core& core, const Resources& size, Shape shape)
    : core_(core), size_(size), notes_(shape == kUniqueShape ? unshared_ : NotesOn(core, shape)) {}

OpenNodes::OpenNodes(Core& core, const Ask& ask)
    : OpenNodes(core, *ask.size, core.takes_shortcuts ? core.predicates.ShapeOf(ask.id) : kUniqueShape) {
  is_special_ = ask.triggered;
}

bool OpenNodes::Have(ShapeNotes::Offer& offer, Resources Node::* amount) {
  const auto fits = [&](NodeId id) { return size_.FitsStrict(core_.nodes[id].*amount); };
  const auto is_witness = [&](NodeId id) { return core_.nodes[id].is_open && fits(id); };
  if (offer.witness && is_witness(offer.witness)) return true;
  const std::vector<NodeId>& touched = core_.touched_nodes;
  if (offer.none_since && touched.size() - *offer.none_since < core_.open_nodes.size()) {
    const auto found =
        std::find_if(touched.begin() + static_cast<std::ptrdiff_t>(*offer.none_since), touched.end(), is_witness);
    offer.witness = found == touched.end() ? NodeId() : *found;
  } else {
    const auto found = std::ranges::find_if(core_.open_nodes, fits, &std::pair<double, NodeId>::second);
    offer.witness = found == core_.open_nodes.end() ? NodeId() : found->second;
  }
  offer.none_since = offer.witness ? std::nullopt : std::optional(touched.size());
  return static_cast<bool>(offer.witness);
}

}  // namespace ykchaos
