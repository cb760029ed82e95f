// What can still be known of a run at rest when the scheduler's books cannot be had.
#pragma once

#include <optional>

#include "oracles/history.h"
#include "oracles/rules.h"
#include "oracles/snapshot.h"

namespace ykchaos {

// How much the history alone tells. None if it decides no rule, for instance because the scheduler is down at the end.
std::optional<RestEvidence> EvidenceIn(const History& history);

// The core's asks, allocations, marks, reservations and applications, as its events leave them. Events tell nothing
// of the shim's cache or of any total, so those parts stay empty.
SchedulerBooks BooksFromEvents(const History& history);

}  // namespace ykchaos
