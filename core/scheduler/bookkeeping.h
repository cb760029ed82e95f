// Every change to the core's books, which are its records of asks, nodes, applications and queues. Each function keeps
// those records and their indexes in step. None of them makes a scheduling decision.
// Go:
// core/pkg/scheduler/objects/{allocation.go,application.go,node.go,node_collection.go,nodesorting.go,queue.go,sorted_asks.go},
//     core/pkg/scheduler/partition.go
#pragma once

#include <span>

#include "core/scheduler/core.h"

namespace ykchaos {

// `Resources Queue::* total` names one field of Queue, and `queue->*total` is that field of this queue.
void AddAlongPath(Queue& leaf, Resources Queue::* total, const Resources& amount);

// The ask must be new or come from a cancelled swap, and must have no partner.
void AddPending(Core& core, Ask& ask);
// The ask must be pending. Its reservation, if it has one, ends too.
void RemovePending(Core& core, Ask& ask, AskState next);
// Drops an ask that is neither pending nor booked from its application.
void Forget(Core& core, Ask& ask);

// Counts the ask in the node's totals alone. The ask must have no node yet. A gang member that goes to another node
// than its placeholder's is charged there while it waits to be booked.
void ChargeNode(Core& core, Ask& ask, NodeId node);
void RefundNode(Core& core, const Ask& ask);

// Makes the ask an allocation of the node, the application and its queues. It must not be booked or marked already.
void Book(Core& core, Ask& ask, NodeId node, bool recovered = false);
// The ask must be booked. `next` is the state that it is left in.
void Unbook(Core& core, Ask& ask, AskState next);

// Models a defect: the node goes on counting an ask that was just unbooked, although no application or queue does.
void Leak(Core& core, const Ask& ask);

// For the pods of other schedulers, which take room on a node and belong to no queue.
void BookForeign(Core& core, Ask& ask);
void UnbookForeign(Core& core, Ask& ask);

// The ask must be pending. The node must be present and unreserved, unless the ask and all its holders require it. A
// reservation that the ask holds on another node ends.
void Reserve(Core& core, Ask& ask, NodeId node);
void Unreserve(Core& core, Ask& ask);

// Marks the victims as preempted and tells the shim to delete them. Each must be booked, and neither marked nor
// released. Quota preemption passes no `asker`, and the other kinds must pass one.
void MarkVictims(Core& core, std::span<const AskId> victims, AskId asker, PreemptionKind kind);
// Notes that the ask has preempted, and reserves the node for it. It must be pending and not yet triggered.
void Trigger(Core& core, Ask& ask, NodeId node);
// Lets a triggered ask preempt again, which only a fix does. All its victims must be gone.
void WithdrawTrigger(Core& core, Ask& ask);

// Call this when a node's capacity or `allocated` has changed. RefreshNode does.
void FitRootToOverfullNode(Core& core, NodeId id);

// Scores the node afresh and puts it in or out of `open_nodes`.
void RefreshNode(Core& core, NodeId id);
// YuniKorn keeps a node's old score when a foreign pod comes or goes or a pod is resized, until something else changes.
void RescoreIfFixed(Core& core, NodeId id);

}  // namespace ykchaos
