#include "harness/live/scheduler_process.h"

#include <csignal>
#include <vector>

#include "harness/yunikorn/launch.h"

namespace ykchaos {

using Question = SchedulerMonitor::Question;

SchedulerProcess::SchedulerProcess(SharedRun& shared, const BinaryOptions& options, int proxy_port)
    : monitor(shared.link, shared.clock, options, proxy_port),
      shared_(shared),
      options_(options),
      rest_("http://127.0.0.1:" + std::to_string(kRestPort), "", 10s) {}

void SchedulerProcess::Start() {
  monitor.NoteStarted();
  process_ = std::make_unique<ChildProcess>(
      std::vector{options_.scheduler.string()},
      monitor.Environment(DeadlockDetectionEnvironment(monitor.LongestLockWait())), SchedulerMonitor::LogFile());
}

void SchedulerProcess::Stop() {
  // Its event log dies with it.
  if (monitor.IsReady() && options_.has_rest_api)
    monitor.TakeAnswer(Question::kEvents, rest_.Get(monitor.PathOf(Question::kEvents)));
  CheckAlive();
  process_->KillAndWait();
  monitor.NoteStopped();
}

void SchedulerProcess::KeepAsking() {
  // By the clock and not by rounds, so that slow answers do not space the signs of life further apart.
  UnixTime applications_due{};
  while (true) {
    const bool is_due = shared_.clock.Unix() >= applications_due;
    if (is_due) applications_due = shared_.clock.Unix() + 2s;
    Ask(is_due ? Question::kApplications : Question::kEvents);
    SharedRun::Lock lock = shared_.Enter();
    CheckAlive();
    shared_.WakeLoop();
    const Duration pause = monitor.IsReady() ? 250ms : 50ms;
    lock.unlock();
    shared_.clock.Sleep(pause);
  }
}

// The request is made without the lock, since the scheduler may need the proxy before it can answer.
void SchedulerProcess::Ask(Question question) {
  SharedRun::Lock lock = shared_.Enter();
  if (!monitor.IsRunning()) return;
  if (!monitor.IsReady()) question = Question::kNodes;
  const std::uint64_t life = shared_.link.life;
  const std::string path = monitor.PathOf(question);
  lock.unlock();
  const UnixTime began = shared_.clock.Unix();
  const HttpReply reply = options_.has_rest_api ? rest_.Get(path) : HttpReply();
  const Duration taken = shared_.clock.Since(began);
  lock = shared_.Enter();
  if (shared_.link.life != life) return;
  if (question == Question::kEvents && reply.IsOk()) shared_.NoteDelay("the scheduler", taken);
  monitor.TakeAnswer(question, reply);
}

void SchedulerProcess::CheckAlive() {
  if (!monitor.IsRunning()) return;
  if (const std::optional<std::string> ending = process_->Ending()) {
    monitor.ReportEnd(*ending);
  } else if (const std::optional<std::string> silence = monitor.Silence()) {
    monitor.ReportHang(*silence, [&] {
      process_->Signal(SIGQUIT);
      process_->Signal(SIGCONT);
      for (int i = 0; i < 20 && !process_->Ending(); ++i) shared_.clock.Sleep(50ms);
    });
  }
}

std::string SchedulerProcess::FetchStateDump() {
  return SchedulerMonitor::FetchStateDump([&](const std::string& path) { return rest_.Get(path); });
}

}  // namespace ykchaos
