// The simulated shim. It turns watch events into asks, and the core's decisions into binds and deletes. Its parts are
// in shim_watches.cc, shim_tick.cc, shim_tasks.cc, shim_gangs.cc and shim_locks.cc. A tick is one pass of the shim's
// loop over its applications, which comes every second by default. Go:
// k8shim/pkg/cache/{application.go,context.go,scheduler_callback.go,task.go}
#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/model/service_settings.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/switches/fixes.h"
#include "harness/sim/api_client.h"
#include "harness/sim/core_driver.h"
#include "harness/sim/dispatcher.h"
#include "harness/sim/shim_cache.h"
#include "harness/stage/run.h"
#include "oracles/snapshot.h"

namespace ykchaos {

inline constexpr Duration kLongestWayToCore = 500us;

class Shim : private ResourceManager {
 public:
  Shim(Run& run, ApiClient& api, FixSet fixes, Draws draws, bool skip_idle_cycles);

  void StartTicking(Time first_tick);
  // Runs the handler of a watch event as soon as the shim's locks allow. `pod` is unset for an event about a node.
  void TakeWatchEvent(PodId pod, const Action& handler);
  // OnNode takes a watch event, and UpdateNode a node of the first list.
  void OnNode(NodeId node, const ClusterNode& object);
  void UpdateNode(NodeId node, const ClusterNode& object);
  void OnPod(const PodObject& object);
  void OnConfig(const QueueConfig& config);

  // Whether the shim may still act although the history is quiet, so that the run must not end yet. Retries and ticks
  // leave no event of their own. So this holds until 3 s after the last retry, and while a slow tick is due.
  bool HasRetryPending() const {
    return retries_ > 0 || run_.now() < last_retry_ + 3s ||
           (next_tick_ != kNever && settings_.scheduling_interval > 1s);
  }
  const ShimCache& cache() const { return cache_; }
  const Core& core_state() const { return core_.state(); }
  TaskState StateOfTask(PodId pod) const { return tasks_.Contains(pod) ? tasks_[pod].state : TaskState::kNone; }

 private:
  struct Task {
    bool IsFinished() const { return state == TaskState::kFailed || state == TaskState::kCompleted; }
    bool IsUnplaced() const {
      return state == TaskState::kNew || state == TaskState::kPending || state == TaskState::kScheduling;
    }

    TaskState state = TaskState::kNone;
    // Why the core had the pod deleted.
    ReleaseType release = ReleaseType::kStoppedByRm;
    bool originator = false;
    bool being_cleared_away = false;
    // A placeholder that this shim created, and that its watch has yet to show.
    bool is_awaited = false;
    std::uint8_t failed_calls = 0;
    // The `nodeName` of its own copy of the pod, and the node that the core chose.
    NodeId pod_node;
    NodeId chosen_node;
    bool is_binding = false;
    // A fix has made it again for the next life of its application.
    bool is_made_anew = false;
    // When the first tick after the start of its bind was due.
    Time tick_after_bind{};
    Time created{};
  };

  enum class Phase : std::uint8_t {
    kAbsent,
    kNew,
    kSubmitted,
    kAccepted,
    kReserving,
    kRunning,
    kResuming,
    kFailing,
    kFailed
  };

  struct App {
    const Gang& gang() const {
      const std::optional<Gang>& gang = first->gang;
      if (!gang) throw std::logic_error("the application is no gang");
      return *gang;
    }

    Phase phase = Phase::kAbsent;
    // The first pod seen, which fixes the queue, the user and the gang.
    const PodSpec* first = nullptr;
    PodId first_pod;
    Time created{};
    bool recovered = false;
    bool wants_tick = false;
    // The shim has failed the application on its own. The core is told only once the placeholders are gone, so that it
    // keeps them on its books until then.
    bool is_failed_by_shim = false;
    FailReason failure = FailReason::kUnknown;
    std::vector<PodId> tasks;
    std::vector<PodId> new_tasks;
    bool has_finished_tasks = false;
    // Tasks that ended before the core had accepted the application.
    std::vector<PodId> deferred_releases;
    // By task group: the placeholders still to be created.
    std::vector<int> placeholders_due;
  };

  const PodSpec& Spec(PodId pod) const { return run_.roster().Spec(pod); }
  // Null if the application has none, or if gang scheduling is disabled.
  const Gang* GangOf(const App& app) const {
    return app.first != nullptr && app.first->gang && !settings_.gangs_disabled ? &*app.first->gang : nullptr;
  }
  App& AppOf(PodId pod) { return apps_.Ensure(run_.roster().AppOf(pod)); }
  template <typename Message>
  void Tell(PodId about, const Message& message) {
    core_.Send(run_.DrawFor("shim.outbox", about).Skewed(20us, kLongestWayToCore), message);
  }
  template <typename Message>
  void Tell(const Message& message) {
    core_.Send(100us, message);
  }
  void Dispatch(PodId about, const Action& handler) {
    dispatcher_.Post(run_.DrawFor("shim.dispatch", about).Skewed(20us, 800us), about, handler);
  }
  void Dispatch(const Action& handler) { dispatcher_.Post(50us, {}, handler); }
  template <typename Retry>
  void RetryAfter(Duration wait, const Retry& retry) {
    ++retries_;
    run_.loop.After(
        wait,
        [this, retry] {
          --retries_;
          last_retry_ = run_.now();
          retry();
        },
        Owner::kScheduler);
  }

  // shim_watches.cc
  void AddNode(NodeId node, const ClusterNode& object);
  void AdoptOrphansAndOpen(NodeId node);
  void RemoveNode(NodeId node);
  void OnOwnPod(const PodObject& object);
  void OnResized(const PodObject& object);
  void OnForeignPod(const PodObject& object);
  void ReportForeignPod(PodId pod);
  void ReleaseReplacedPod(PodId successor);
  void EnsureTask(PodId pod);

  // shim_tick.cc
  void WantTick(AppId app);
  void Tick();
  void TickApp(AppId id, bool recovered_only);
  const Submitter& SubmitterOf(const App& app);
  bool IsRecovering() const;
  void SubmitNewTasks(AppId id, bool placeholders, bool recovered_only);
  void DropFinishedTasks(App& app);
  void AppAccepted(AppId id) override;
  void AppChanged(AppId id, AppState state) override;
  void Enter(AppId id, Phase phase);
  void FailApp(AppId id, FailReason reason);
  void FailWaitingPods(AppId id, bool clears_placeholders);
  void FailNextPod(bool clears_placeholders);
  void DropApp(AppId id);

  // shim_tasks.cc
  void CallApi(const ApiCall& call, const ApiClient::Reply& reply);
  void MakeThrottledCall();
  AskRequest RequestFor(PodId pod, NodeId node, Time created) const;
  void SubmitTask(PodId pod);
  void AskRejected(AskId ask) override;
  void Allocated(AskId ask, NodeId node) override;
  void Released(AskId ask, ReleaseType type) override;
  void Unschedulable(AskId ask) override;
  void Bind(PodId pod);
  void CallBind(PodId pod, NodeId node);
  void OnBindFailed(PodId pod);
  void RetryBind(PodId pod);
  void OnBound(PodId pod);
  void DeleteReleasedPod(PodId pod, ReleaseType type);
  void Delete(PodId pod, const ApiClient::Reply& reply);
  void OnDeleteAnswered(PodId pod, int status);
  void Finish(PodId pod, TaskState state);
  void SendRelease(PodId pod);
  Duration NextBackoff(PodId pod);

  // shim_gangs.cc
  bool KnowsItHasStarted(const App& app) const;
  bool NeedsReservation(const App& app) const;
  void BeginReserving(AppId id);
  void CountPlaceholdersDue(App& app);
  void CreateNextPlaceholder(AppId id);
  void ReplaceLostPlaceholder(PodId placeholder);
  void OnCreateFailed(AppId id);
  void GiveUpReserving(AppId id, bool fail);
  void CheckReservation(AppId id);
  void CheckResumed(AppId id);
  void ClearAwayPlaceholders(AppId id);
  void ClearAway(PodId placeholder);
  void DeleteToClearAway(PodId placeholder);
  void OnClearedAway(PodId placeholder, int status);
  void ClearAwayLatePlaceholders(AppId id);

  // shim_locks.cc
  bool IsBinding(PodId pod) const { return tasks_.Contains(pod) && tasks_[pod].is_binding; }
  void SuspendWatchEvent(PodId locked, const Action& rest);
  bool IsLocked(PodId pod) const;
  void LockApp(AppId app);
  void UnlockApp();
  bool StallsTick() const;
  void NoteStall();
  void AfterUnlock();
  void WithPlaceholdersLocked(const Action& job);
  void UnlockPlaceholders();

  Run& run_;
  ApiClient& api_;
  // The settings as they were when the shim started.
  ServiceSettings settings_;
  bool hot_refresh_ = settings_.hot_refresh;
  // The last config that was passed to the core.
  const QueueConfig* config_ = run_.history.configs[run_.cluster.config].get();
  FixSet fixes_;
  bool books_orphans_ = fixes_.Has(Fix::kBookOrphans);
  bool minds_late_placeholders_ = fixes_.Has(Fix::kDeleteLatePlaceholders);
  Draws draws_;
  ShimCache cache_;
  CoreDriver core_;
  Dispatcher dispatcher_;
  IdVector<PodId, Task> tasks_;
  IdVector<AppId, App> apps_;
  // Of the applications whose first pod is a placeholder. The core points to them.
  std::list<Submitter> nameless_submitters_;

  // Ticks that would find nothing to do are skipped.
  Beat ticks_ = {kNever, 1s};
  std::vector<AppId> apps_wanting_tick_;
  Time next_tick_ = kNever;
  // Since when a tick would have had to wait for a lock.
  Time stalled_since_ = kNever;
  AppId locked_app_;
  // The first waits for the lock of its pod, and the others for the first.
  std::deque<std::pair<PodId, Action>> watch_backlog_;
  // Those of the node that is being added. The last is next.
  std::vector<PodId> orphans_to_adopt_;
  // The first one is running.
  std::deque<Action> placeholder_jobs_;
  // The placeholder for whose bind that job waits.
  PodId clearing_behind_bind_;
  int dispatched_node_events_ = 0;
  // The pods of failed applications, whose status the dispatcher is updating one by one.
  std::vector<PodId> pods_to_fail_;
  // The application may be dropped before the last of them is failed.
  FailReason reason_to_fail_ = FailReason::kUnknown;
  // The client's rate limit is a bucket of tokens, which is full again at this time.
  Time bucket_full_at_ = kLongAgo;
  std::deque<std::pair<ApiCall, ApiClient::Reply>> throttled_;
  int retries_ = 0;
  Time last_retry_ = kLongAgo;
};

}  // namespace ykchaos
