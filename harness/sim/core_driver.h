// Runs a scheduler core inside the simulation: its inbox, its outbox, its timers and its scheduling loop.
// Go: core/pkg/rmproxy/rmproxy.go, core/pkg/scheduler/scheduler.go
#pragma once

#include <cstdint>

#include "core/scheduler/scheduler.h"
#include "harness/sim/history_journal.h"
#include "harness/sim/shim_cache.h"
#include "harness/stage/run.h"

namespace ykchaos {

class CoreDriver : private ResourceManager {
 public:
  // YuniKorn runs a cycle every 100 ms, which this code calls the beat. With `skip_idle_cycles` the cycles that can
  // change nothing are left out. The history must be the same either way.
  CoreDriver(Run& run, FixSet fixes, Draws draws, bool skip_idle_cycles, ResourceManager& shim, ShimCache& cache);

  // Puts a message in the inbox. `message` is called with the scheduler when it arrives.
  template <typename Message>
  void Send(Duration latency, const Message& message) {
    inbox_.Send(latency, [this, message] {
      try {
        message(scheduler_);
      } catch (const Panic panic) {
        Crash(panic);
        return;
      }
      Wake();
      ArmTimer();
    });
  }

  // Call this when the shim's cache has changed. A cycle's predicates read it, so the next beat must not be skipped.
  void Poke();

  const Core& state() const { return scheduler_.state(); }

 private:
  void AppAccepted(AppId app) override;
  void AppChanged(AppId app, AppState state) override;
  void AskRejected(AskId ask) override;
  void Allocated(AskId ask, NodeId node) override;
  void Released(AskId ask, ReleaseType type) override;
  void Unschedulable(AskId ask) override;
  Duration LatencyOf(AskId ask);

  void Wake();
  void CycleNoLaterThan(Time time);
  void RunCycle();
  void ArmTimer();
  void FireTimers();
  void Crash(Panic panic);

  Run& run_;
  Draws draws_;
  bool skip_idle_cycles_;
  ResourceManager& shim_;
  ShimCache& cache_;
  bool assumes_at_once_;
  HistoryJournal journal_;
  Channel inbox_;
  Channel outbox_;
  Scheduler scheduler_;

  // The cycles that come when nothing wakes the loop.
  Beat beat_;
  bool woken_ = false;
  Time last_cycle_ = kLongAgo;
  Time busy_until_{};
  std::uint64_t wakes_ = 0;
  std::uint64_t busy_cycles_ = 0;
  Time timer_armed_for_ = kNever;
};

}  // namespace ykchaos
