// Placeholders: their replacement by real asks, and their timeout.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

Resources GangTotal(const AppRequest& app);
bool GangCanRunIn(const AppRequest& app, const Queue& leaf);

void CountPlaceholder(Application& app, const Ask& placeholder, int change);
bool WaitsForPlaceholder(const Application& app, const Ask& ask);

// Pairs one pending ask with a placeholder, and tells the shim to delete that.
bool TryStartSwap(Core& core, Application& app);
// The shim confirmed that the placeholder is gone.
void FinishSwap(Core& core, Ask& placeholder);
// Undoes the pairing of `ask`, which is either side of a swap. The real ask is pending again.
void CancelSwap(Core& core, Ask& ask);

void StartPlaceholderTimer(Core& core, Application& app, bool is_first_placeholder);
// Throws Panic.
void TimeOutPlaceholders(Core& core, Application& app);
void ReleaseUnusedPlaceholders(Core& core, const Application& app);

}  // namespace ykchaos
