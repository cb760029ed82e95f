#include "harness/virtual/virtual_scheduler.h"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/yunikorn/launch.h"

namespace ykchaos {
namespace {

constexpr Duration kShortestTurn = 20us;

// The CPU time that one turn may take, before the scheduler is said to spin.
Duration TurnLimit(const Roster& roster) {
  return 5s + 20ms * static_cast<std::int64_t>(roster.pods().size() + roster.nodes().size());
}

bool HasRestart(const Scenario& scenario) {
  return std::ranges::any_of(scenario.steps,
                             [](const Step& step) { return std::holds_alternative<Restart>(step.action); });
}

}  // namespace

VirtualScheduler::VirtualScheduler(SchedulerLink& link, VirtualClock& clock, const Pace& pace, VirtualNetwork& network,
                                   const BinaryOptions& options)
    : monitor(link, clock, options, VirtualNetwork::kApiPort),
      link_(link),
      clock_(clock),
      pace_(pace),
      network_(network),
      options_(options) {}

void VirtualScheduler::Start() { launch_at_ = clock_.Unix() + pace_.ProcessStart(link_.life); }

void VirtualScheduler::Launch() {
  launch_at_ = UnixTime::max();
  std::vector<std::string> defaults = {fmt::format("GOMAXPROCS={}", pace_.processors())};
  // A small run ends before it has used this much memory, and so never collects garbage. A large one needs more.
  constexpr std::size_t kMostObjectsOfASmallRun = 500;
  if (CountPods(link_.run.scenario) + link_.run.roster().nodes().size() <= kMostObjectsOfASmallRun)
    defaults.insert(defaults.end(), {"GOGC=off", "GOMEMLIMIT=200MiB"});
  monitor.NoteStarted();
  process_ = std::make_unique<GoProcess>(options_.scheduler, monitor.Environment(defaults), SchedulerMonitor::LogFile(),
                                         clock_, link_.run.draws.At("go.random", link_.life));
  next_question_at_ = clock_.Unix();
}

void VirtualScheduler::Stop() {
  launch_at_ = UnixTime::max();
  // Its event log dies with it.
  CatchUp();
  // A shim that waits on a call takes seconds to shut down. They must not count, or -cover would change the run.
  const UnixTime stopped = clock_.Unix();
  LetCoverageBeWritten();
  process_.reset();
  clock_.TurnBackTo(stopped);
  rest_.reset();
  lock_wait_since_.reset();
  network_.Reset();
  monitor.NoteStopped();
}

void VirtualScheduler::LetCoverageBeWritten() {
  const auto names_folder = [](const std::string& variable) { return variable.starts_with("GOCOVERDIR="); };
  if (monitor.IsRunning() && std::ranges::any_of(options_.environment, names_folder)) process_->EndWith(SIGTERM);
}

UnixTime VirtualScheduler::NextTime() const {
  if (!monitor.IsRunning()) return launch_at_;
  return std::min({process_->NextTimer(), network_.NextTime(), next_question_at_});
}

void VirtualScheduler::Advance() {
  if (clock_.Unix() >= launch_at_) Launch();
  if (!monitor.IsRunning()) return;
  network_.Exchange();
  RunUntilIdle();
  // It becomes ready on one of its own timers, and time 0 must follow that closely.
  if (!monitor.IsReady()) Ask(Question::kNodes);
  if (clock_.Unix() >= next_question_at_) AskWhatIsDue();
}

void VirtualScheduler::RunUntilIdle() {
  while (monitor.IsRunning()) {
    const Duration limit = TurnLimit(link_.run.roster());
    const GoProcess::State state = process_->RunUntilIdle(limit);
    // What we record next must come after all that it has done. The rounding also wipes out how often Go's runtime has
    // read the clock, which varies from run to run.
    clock_.AdvanceTo((clock_.Unix() / kShortestTurn + 1) * kShortestTurn);
    link_.run.loop.AdvanceTo(clock_.Now());
    if (state == GoProcess::State::kEnded) {
      monitor.ReportEnd(process_->Ending().value_or("ended"));
    } else if (state == GoProcess::State::kSpinning) {
      ReportHang(fmt::format("spins: it has computed for {:.0f}s without a pause", Seconds(limit)));
    } else if (state == GoProcess::State::kFrozen) {
      ReportHang("is frozen: none of its threads runs, or waits for a timer");
    } else {
      network_.NoteIdle();
      if (!network_.Exchange()) return;
    }
  }
}

void VirtualScheduler::ReportHang(const std::string& symptom) {
  monitor.ReportHang(symptom, [&] { process_->EndWith(SIGQUIT); });
}

HttpReply VirtualScheduler::Get(const std::string& path) {
  if (!monitor.IsRunning() || !options_.has_rest_api) return {};
  if (rest_ == nullptr) rest_ = HttpConnection::Connect(kRestPort);
  if (rest_ == nullptr) return {};
  rest_->SendGet(path);
  do {
    RunUntilIdle();
    if (!rest_->Exchange()) break;
    if (std::optional<HttpReply> reply = rest_->TakeReply()) return std::move(*reply);
  } while (!rest_->IsClosed());
  // Its handler waits for a lock, and a late answer would pass for that of the next question.
  rest_.reset();
  return {};
}

void VirtualScheduler::Ask(Question question) {
  const HttpReply reply = Get(monitor.PathOf(question));
  if (monitor.IsRunning()) monitor.TakeAnswer(question, reply);
}

void VirtualScheduler::CatchUp() {
  while (monitor.IsReady()) {
    const std::uint64_t asked_from = monitor.events().next_id();
    Ask(Question::kEvents);
    if (!monitor.events().HasMore() || monitor.events().next_id() == asked_from) return;
  }
}

// This takes the place of YuniKorn's own detection of deadlocks, which would add half again to the cost of a run.
bool VirtualScheduler::WaitsForALock() {
  const std::string stacks = Get(kGoroutinesPath).body;
  if (stacks.find("Mutex).Lock") == std::string::npos && stacks.find("Mutex).RLock") == std::string::npos) {
    lock_wait_since_.reset();
    return false;
  }
  if (!lock_wait_since_) lock_wait_since_ = clock_.Unix();
  if (const Duration waited = clock_.Since(*lock_wait_since_); waited >= monitor.LongestLockWait())
    ReportHang(fmt::format("is deadlocked: a goroutine has waited for a lock for {:.0f}s", Seconds(waited)));
  return true;
}

// Questions cost as much as the scheduler's own work, so they come often only while things happen.
void VirtualScheduler::AskWhatIsDue() {
  CatchUp();
  if (std::exchange(events_seen_, link_.run.history.events.size()) != link_.run.history.events.size())
    last_news_at_ = clock_.Unix();
  const bool is_quiet = clock_.Since(last_news_at_) > 4s;
  // A wait is followed closely, or two short ones that are far apart would pass for one long one.
  bool looks_at_locks = lock_wait_since_.has_value();
  if (monitor.IsReady() && (monitor.events().LacksAnOriginator() || clock_.Since(applications_asked_at_) >= 10s)) {
    applications_asked_at_ = clock_.Unix();
    Ask(Question::kApplications);
    // A deadlock lasts, so one look at the end finds it, unless a restart comes first.
    looks_at_locks = looks_at_locks || HasRestart(link_.run.scenario);
  }
  if (looks_at_locks && !link_.IsBusy()) WaitsForALock();
  next_question_at_ = clock_.Unix() + (is_quiet ? 3s : 1s);
  if (const std::optional<std::string> silence = monitor.Silence()) ReportHang(*silence);
}

std::string VirtualScheduler::FetchStateDump() {
  if (WaitsForALock()) return "";
  return SchedulerMonitor::FetchStateDump([&](const std::string& path) { return Get(path); });
}

}  // namespace ykchaos
