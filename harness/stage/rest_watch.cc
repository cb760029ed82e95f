#include "harness/stage/rest_watch.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <variant>

#include "core/model/preemption.h"
#include "harness/stage/workloads.h"
#include "harness/yunikorn/timers.h"

namespace ykchaos {
namespace {

constexpr Duration kMargin = 2s;

// The longest pause between the shim's ticks, and its lowest rate of calls, under any of the scenario's configs.
ServiceSettings SlowestSettings(const Scenario& scenario) {
  ServiceSettings slowest;
  const auto take = [&](const QueueConfig& config) {
    if (config.settings.empty()) return;
    const ServiceSettings settings = ServiceSettings::Of(config.settings);
    slowest.scheduling_interval = std::max(slowest.scheduling_interval, settings.scheduling_interval);
    if (settings.calls_per_second > 0)
      slowest.calls_per_second = std::min(slowest.calls_per_second, settings.calls_per_second);
  };
  take(*scenario.queues);
  for (const Step& step : scenario.steps) {
    if (const auto* reload = std::get_if<Reload>(&step.action)) take(*reload->queues);
  }
  return slowest;
}

Duration LongestNodeWatchDelay(const Scenario& scenario) {
  Duration longest = 0s;
  for (const FaultSpec& fault : scenario.faults) {
    if (fault.point == FailPoint::kNodeWatch) longest = std::max(longest, fault.delay);
  }
  return longest;
}

Duration LongestDelayUnder(const QueueSpec& queue) {
  Duration longest = 0s;
  for (const QueueQuota* quota : {&queue.quota, &queue.child_template}) {
    if (quota->properties.empty()) continue;
    QueueSettings settings;
    settings.Apply(quota->properties);
    longest = std::max({longest, settings.preemption_delay, settings.quota_preemption_delay});
  }
  for (const QueueSpec& child : queue.children) longest = std::max(longest, LongestDelayUnder(child));
  return longest;
}

}  // namespace

RestWatch::RestWatch(const Run& run)
    : run_(run),
      least_quiet_(kTicksToFirstAsk * SlowestSettings(run.scenario).scheduling_interval + kMargin),
      storm_(run.roster()) {}

void RestWatch::TakeConfig(const QueueConfig* config, Time at) {
  if (config == nullptr) return;
  old_backoffs_end_ = std::max(old_backoffs_end_, at + queues_.LongestBackoff());
  queues_.Write(*config->DefaultPartition());
  if (run_.cluster.config > 0) last_quota_change_ = at;
}

void RestWatch::Observe(const Event& event) {
  storm_.Observe(event);
  switch (event.kind) {
    case EventKind::kAttemptFailed:
    case EventKind::kPodUnschedulable:
    case EventKind::kReserved:
    case EventKind::kUnreserved:
      return;
    case EventKind::kConfigWritten:
      TakeConfig(config_.OnWritten(*run_.history.configs[event.other]), event.at);
      break;
    case EventKind::kConfigApplied:
      if (run_.cluster.config > 0) last_quota_change_ = event.at;
      break;
    case EventKind::kSchedulerStarted:
      TakeConfig(config_.OnSchedulerStarted(), event.at);
      break;
    case EventKind::kFaultFired:
      // No event shows when held news of a node arrives, and asks need another try after that.
      if (event.node) last_change_ = std::max(last_change_, event.at + LongestNodeWatchDelay(run_.scenario));
      break;
    case EventKind::kBooked:
      if (event.detail != 0 && run_.roster().AppOf(event.pod)) last_quota_change_ = event.at;
      break;
    case EventKind::kAppPlaced:
      apps_.Ensure(event.app).queue = event.queue();
      queues_.NoteNewApplication(run_.roster().Name(event.queue()));
      break;
    case EventKind::kAppEntered:
      apps_.Ensure(event.app).completing_since = event.As<AppState>() == AppState::kCompleting ? event.at : kLongAgo;
      if (event.As<AppState>() != AppState::kCompleted) break;
      // That changes no pod, but one that waits may get its place under maxapplications.
      last_completion_ = event.at;
      return;
    default:
      break;
  }
  last_change_ = std::max(last_change_, event.at);
}

Time RestWatch::QuietAt() {
  Time quiet = std::max(last_change_ + least_quiet_, last_quota_change_ + queues_.LongestQuotaDelay() + least_quiet_);
  for (const PodId pod : run_.cluster.pods.ids()) {
    if (!run_.cluster.pods[pod].Waits()) continue;
    const App& app = apps_.Ensure(run_.roster().AppOf(pod));
    quiet = std::max({quiet, last_change_ + kPreemptionGap + kMargin,
                      std::max(old_backoffs_end_, last_completion_) + least_quiet_,
                      app.completing_since + kCompletingTimeout + least_quiet_});
    if (!app.queue) continue;
    const Duration delay = queues_.Leaf(run_.roster().Name(app.queue)).settings.preemption_delay;
    quiet = std::max(quiet, run_.cluster.pods[pod].created + delay + kMargin);
  }
  return quiet;
}

Duration RestBudget(const Scenario& scenario) {
  // In seconds as a double, since a million pods of 30 days each overflow a Duration.
  double budget = Seconds(5min + scenario.settle + LongestDelayUnder(scenario.queues->DefaultPartition()->root));
  Duration fault_delays = 0s;
  for (const FaultSpec& fault : scenario.faults) {
    budget += Seconds(fault.until.value_or(0s));
    fault_delays += fault.delay + 10 * fault.retry_after.value_or(0s);
  }
  // What each pod may cost beyond the usual: a gang's ticks, and three calls.
  const ServiceSettings slowest = SlowestSettings(scenario);
  const Duration slowness = 2 * kTicksToFirstAsk * (slowest.scheduling_interval - 1s) + 3s / slowest.calls_per_second;
  for (const Step& step : scenario.steps) {
    if (const auto* reload = std::get_if<Reload>(&step.action)) {
      budget += Seconds(LongestDelayUnder(reload->queues->DefaultPartition()->root));
    }
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    const PodSpec& pod = submit->pod;
    const Duration turn = 2 * kPreemptionGap + pod.grace + pod.duration.value_or(0s) + fault_delays + slowness;
    budget += Seconds(LongestBackoff(*submit));
    // A storm must have the time to show as one.
    budget += std::max(submit->count, submit->completions) *
              Seconds(turn + (pod.recreate ? 3 * (turn + QueueSettings().preemption_delay) : 0s));
  }
  return std::chrono::seconds(static_cast<std::int64_t>(std::min(budget, Seconds(2 * kMaxScenarioTime))));
}

}  // namespace ykchaos
