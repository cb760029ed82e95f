// The changes to the core's books. Each one keeps asks, nodes, applications, queues and their indexes in step, and
// decides nothing.
#pragma once

#include <span>

#include "core/scheduler/core.h"

namespace ykchaos {

void AddPending(Core& core, Ask& ask);
// Ends its reservation too.
void RemovePending(Core& core, Ask& ask, AskState next);
// Drops an ask that is neither pending nor booked from its application.
void Forget(Core& core, Ask& ask);

// A swap on another node charges that node before the ask is booked.
void ChargeNode(Core& core, Ask& ask, NodeId node);
void RefundNode(Core& core, const Ask& ask);

// Charges the node, unless it is already, and the application and its queues.
void Book(Core& core, Ask& ask, NodeId node, bool recovered = false);
void Unbook(Core& core, Ask& ask, AskState next);

// Charges the node of an ask that was just unbooked, and nothing else.
void Leak(Core& core, const Ask& ask);

void BookForeign(Core& core, Ask& ask);
void UnbookForeign(Core& core, Ask& ask);

// Moves the ask's reservation if it has one elsewhere.
void Reserve(Core& core, Ask& ask, NodeId node);
void Unreserve(Core& core, Ask& ask);

// Marks the victims and tells the shim to delete them. `asker` is none for quota preemption.
void MarkVictims(Core& core, std::span<const AskId> victims, AskId asker, PreemptionKind kind);
void Trigger(Core& core, Ask& ask, NodeId node);
void WithdrawTrigger(Core& core, Ask& ask);

// Scores the node afresh and puts it in or out of `open_nodes`.
void RefreshNode(Core& core, NodeId id);

}  // namespace ykchaos
