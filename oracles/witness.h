// The search for a witness: victims that the laws of preemption allow beyond doubt, and that make room for an ask.
#pragma once

#include <optional>
#include <vector>

#include "oracles/replay.h"

namespace ykchaos {

// The lowest guarantee on the pod's path, if it names something that the pod uses and has room for it.
const PromisedQueue* GuaranteeWithRoomFor(const Replay& replay, PodId pod);

// Whether the core has the pod and is surely free to mark it. A placeholder may have been released already.
bool IsEvictable(const Replay& replay, PodId pod);

// Whether the last of the victims leaves its queues their guarantees, up to the first queue that holds `asker_leaf`.
// That is null for quota preemption. The rule victim-below-guarantee is content if a queue keeps its guarantee on one
// resource type. A witness must be beyond doubt, so here it must keep it on all.
bool KeepsEveryGuarantee(const Replay& replay, const PromisedQueue* asker_leaf, const std::vector<PodId>& victims);

// The pods on the node that the asker may evict to fill `guarantee`.
std::vector<PodId> LawfulVictimsOn(const Replay& replay, PodId asker, const PromisedQueue& guarantee, NodeId node);

// Drops each victim that the asker would fit without.
void DropNeedlessVictims(const Replay& replay, PodId asker, NodeId node, std::vector<PodId>& victims);

// Some of the candidates that make room for the asker and keep every guarantee. The search is greedy, so it can miss.
std::optional<std::vector<PodId>> FindVictimsOn(const Replay& replay, PodId asker, NodeId node,
                                                std::vector<PodId> candidates);

}  // namespace ykchaos
