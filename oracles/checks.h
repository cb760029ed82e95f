// The oracles. Each is a pure function that appends what it finds.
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

// P1.
void CheckVictimsAreGone(const Rest& rest, Violations& found);

// P2.
void CheckPodEnd(const Moment& moment, Violations& found);
void CheckNoPodIsLost(const Rest& rest, Violations& found);

// P3.
void CheckPlacement(const Moment& moment, Violations& found);
void CheckRefusal(const Moment& moment, Violations& found);
void CheckBooksAgree(const Rest& rest, Violations& found);
void CheckTotals(const Rest& rest, Violations& found);

// P4.
void CheckBreakdown(const Moment& moment, Violations& found);
void CheckForStorm(const History& history, Violations& found);
void CheckSettled(const Rest& rest, Violations& found);

// P5.
void CheckPreemptionLaws(const Moment& moment, Violations& found);
void CheckStarvation(const Rest& rest, Violations& found);

// P6.
void CheckPlaceholderCreation(const Moment& moment, Violations& found);
void CheckGangs(const Rest& rest, Violations& found);

}  // namespace ykchaos
