// Go: core/pkg/rmproxy/rmproxy.go, core/pkg/scheduler/scheduler.go
#include "harness/sim/core_driver.h"

#include <algorithm>
#include <utility>

#include "harness/sim/shim_cache.h"

namespace ykchaos {
namespace {

constexpr Duration kCyclePause = 100ms;
constexpr Duration kAppMessageLatency = 100us;

const char* Describe(Panic panic) {
  switch (panic) {
    case Panic::kTimeoutWithPlainAsk:
      return "the scheduler panics: a gang timed out while an ask of no task group was pending";
    case Panic::kEmptyQuotaTarget:
      return "the scheduler panics: quota preemption found nothing left to take from a parent queue";
    case Panic::kUndoneSwap:
      return "the scheduler panics: a placeholder was replaced after its member's node had been removed";
  }
  return "";
}

}  // namespace

CoreDriver::CoreDriver(Run& run, FixSet fixes, Draws draws, bool skip_idle_cycles, ResourceManager& shim,
                       ShimCache& cache)
    : run_(run),
      draws_(draws),
      skip_idle_cycles_(skip_idle_cycles),
      shim_(shim),
      cache_(cache),
      assumes_at_once_(fixes.Has(Fix::kCheckPredicatesAtSwap)),
      journal_(run),
      inbox_(run.loop, Owner::kScheduler),
      outbox_(run.loop, Owner::kScheduler),
      scheduler_({run.loop.now(), run.roster().types(), fixes, draws, *this, cache, journal_, skip_idle_cycles},
                 *run.history.configs[run.cluster.config]),
      beat_{run.now(), kCyclePause + draws.At("core.cycle.period").Between(100us, 1500us)} {}

Duration CoreDriver::LatencyOf(AskId ask) { return run_.DrawFor("core.outbox", PodOf(ask)).Skewed(50us, 1ms); }

// Go: RMProxy.processApplicationUpdateEvent (rmproxy.go)
void CoreDriver::AppAccepted(AppId app) {
  outbox_.Send(kAppMessageLatency, [this, app] { shim_.AppAccepted(app); });
}

// Go: RMProxy.processApplicationUpdateEvent (rmproxy.go)
void CoreDriver::AppChanged(AppId app, AppState state) {
  outbox_.Send(kAppMessageLatency, [this, app, state] { shim_.AppChanged(app, state); });
}

// Go: RMProxy.processRMRejectedAllocationEvent (rmproxy.go)
void CoreDriver::AskRejected(AskId ask) {
  outbox_.Send(LatencyOf(ask), [this, ask] { shim_.AskRejected(ask); });
}

// Go: RMProxy.processAllocationUpdateEvent (rmproxy.go)
void CoreDriver::Allocated(AskId ask, NodeId node) {
  // A cycle waits for the shim to assume the pod, but the end of a swap does not.
  if (assumes_at_once_) cache_.Assume(PodOf(ask), node);
  outbox_.Send(LatencyOf(ask), [this, ask, node] { shim_.Allocated(ask, node); });
}

// Go: RMProxy.processRMReleaseAllocationEvent (rmproxy.go)
void CoreDriver::Released(AskId ask, ReleaseType type) {
  outbox_.Send(LatencyOf(ask), [this, ask, type] { shim_.Released(ask, type); });
}

void CoreDriver::Unschedulable(AskId ask) {
  outbox_.Send(LatencyOf(ask), [this, ask] { shim_.Unschedulable(ask); });
}

void CoreDriver::CycleNoLaterThan(Time time) {
  if (time < run_.loop.alarm_at()) run_.loop.SetAlarm(time, [this] { RunCycle(); });
}

// YuniKorn has a single flag for pending activity, so any number of messages before the next cycle cause one cycle.
// Go: Scheduler.registerActivity (scheduler.go)
void CoreDriver::Wake() {
  if (std::exchange(woken_, true)) return;
  const Time at = std::max(run_.now(), busy_until_) + draws_.At("core.wake", wakes_++).Skewed(10us, 1500us);
  // The wake-up takes the place of the beat, so that the two cannot race differently when idle beats are skipped.
  run_.loop.SetAlarm(at, [this] { RunCycle(); });
}

void CoreDriver::Poke() {
  if (!woken_) CycleNoLaterThan(beat_.AtOrAfter(std::max(run_.now(), last_cycle_ + 1us)));
}

// Go: Scheduler.internalSchedule (scheduler.go)
void CoreDriver::RunCycle() {
  const Time now = run_.now();
  const bool was_woken = std::exchange(woken_, false);
  last_cycle_ = now;
  const CycleOutcome outcome = scheduler_.Cycle();
  // A cycle that does nothing takes no time. One that does also waits for the shim's callbacks.
  if (outcome.changed) {
    busy_until_ =
        std::max(now, outbox_.drained_at()) + draws_.At("core.cycle.time", busy_cycles_++).Skewed(50us, 1500us);
  }
  if (outcome.changed || was_woken) beat_.first = std::max(now, busy_until_) + beat_.period;

  if (outcome.placed) {
    Wake();
  } else if (outcome.changed || !skip_idle_cycles_) {
    CycleNoLaterThan(beat_.After(now));
  } else if (outcome.quiet_until != kNever) {
    CycleNoLaterThan(beat_.AtOrAfter(outcome.quiet_until));
  }
  ArmTimer();
}

void CoreDriver::ArmTimer() {
  const Time due = scheduler_.NextTimer();
  if (due >= timer_armed_for_) return;
  timer_armed_for_ = due;
  run_.loop.At(due, [this] { FireTimers(); }, Owner::kScheduler);
}

void CoreDriver::Crash(Panic panic) {
  run_.Record({.kind = EventKind::kSchedulerBroke,
               .detail = Detail(Breakdown::kCrash),
               .other = run_.AddNote(Describe(panic))});
}

void CoreDriver::FireTimers() {
  if (run_.now() < timer_armed_for_) return;
  timer_armed_for_ = kNever;
  try {
    scheduler_.FireTimers();
  } catch (const Panic panic) {
    Crash(panic);
    return;
  }
  Poke();
  ArmTimer();
}

}  // namespace ykchaos
