// Placeholders: their replacement by real asks, and their timeout.
// Go: core/pkg/scheduler/objects/{application.go,queue.go}, core/pkg/scheduler/partition.go
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

Resources GangTotal(const AppRequest& app);
bool GangCanRunIn(const AppRequest& app, const Queue& leaf);

void CountPlaceholder(Application& app, const Ask& placeholder, int change);
// Whether the ask is a member whose task group still has a placeholder for it to replace.
bool WaitsForPlaceholder(const Application& app, const Ask& ask);

// Pairs one pending member with a placeholder, and tells the shim to delete the placeholder. Returns whether it did.
bool TryStartSwap(Core& core, Application& app);
// Whether that is worth a try.
bool HasMemberToSwap(const Core& core, const Application& app);
// Books the member once the shim has confirmed that its placeholder is gone. The two must be paired.
void FinishSwap(Core& core, Ask& placeholder);
// Undoes a pairing. `ask` may be the member or the placeholder, and must be paired. The member is pending again.
void CancelSwap(Core& core, Ask& ask);

void StartPlaceholderTimer(Core& core, Application& app, bool is_first_placeholder);
// The application must be a gang whose timeout has come. Throws Panic where YuniKorn would panic.
void TimeOutPlaceholders(Core& core, Application& app);
void ReleaseUnusedPlaceholders(Core& core, const Application& app);

}  // namespace ykchaos
