// The checks behind the rules. Each is a pure function that appends the violations that it finds.
#pragma once

#include <span>
#include <string>

#include "oracles/replay.h"
#include "oracles/snapshot.h"
#include "oracles/violation.h"

namespace ykchaos {

// One event, and the state just before it.
struct Moment {
  const Event& event() const { return onward.front(); }

  const Replay& before;
  // This event and all that follow.
  std::span<const Event> onward;
};

// A run that has come to rest.
struct Rest {
  const Roster& roster() const { return replay.roster(); }
  std::string Describe(const Resources& amount) const { return roster().types().Describe(amount); }
  const CoreApp* FindApp(AppId app) const;

  const Replay& replay;
  Time at;
  const ClusterState& cluster;
  const SchedulerBooks& books;
};

// P1: victim accounting.
void CheckVictimsAreGone(const Rest& rest, Violations& found);

// P2: no lost pods.
void CheckPodEnd(const Moment& moment, Violations& found);
void CheckNoPodIsLost(const Rest& rest, Violations& found);
void CheckPromisedEvents(const Rest& rest, Violations& found);
// Also wrong-queue, of P3, and impossible-gang-accepted, of P6.
void CheckAdmission(const Moment& moment, Violations& found);

// P3: correct accounting.
void CheckPlacement(const Moment& moment, Violations& found);
void CheckRefusal(const Moment& moment, Violations& found);
void CheckBooksAgree(const Rest& rest, Violations& found);
void CheckTotals(const Rest& rest, Violations& found);
void CheckTrackedUsage(const Rest& rest, Violations& found);

// P4: settling.
void CheckBreakdown(const Moment& moment, Violations& found);
void CheckForStorm(const History& history, Violations& found);
void CheckSettled(const Rest& rest, Violations& found);
void CheckReservations(const Rest& rest, Violations& found);
// The rule fitting-ask-waits, for a scheduler that tells nothing of queues or asks. `replay` has seen the whole run.
void CheckNoPodWaitsBesideRoom(const Replay& replay, Violations& found);

// P5: laws of preemption.
void CheckPreemptionLaws(const Moment& moment, Violations& found);
void CheckNodeIsNotHeld(const Moment& moment, Violations& found);
void CheckStarvation(const Rest& rest, Violations& found);
void CheckQuotasAreEnforced(const Rest& rest, Violations& found);

// P6: gangs.
void CheckPlaceholderCreation(const Moment& moment, Violations& found);
void CheckGangs(const Rest& rest, Violations& found);

}  // namespace ykchaos
