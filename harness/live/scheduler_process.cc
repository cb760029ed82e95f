#include "harness/live/scheduler_process.h"

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/live/isolation.h"
#include "harness/live/json_fields.h"
#include "reports/report.h"

namespace ykchaos {
namespace {

constexpr Duration kRestTimeout = 10s;
constexpr Duration kHangsAfter = 25s;
constexpr Duration kStartTimeout = 60s;
constexpr std::size_t kLogLines = 15;
constexpr std::size_t kStackLines = 400;
constexpr const char* kPartition = "/ws/v1/partition/default";

const std::filesystem::path& Kubeconfig() {
  static const std::filesystem::path kPath = kScratchFolder / "kubeconfig";
  return kPath;
}

// The shim holds locks across its calls, so a call that a fault holds up must not look like a deadlock.
Duration LongestHeldCall(const Scenario& scenario) {
  Duration longest = 0s;
  for (const FaultSpec& fault : scenario.faults) {
    if (InfoOf(fault.point).is_call)
      longest += fault.retry_after ? 11 * (fault.delay + *fault.retry_after) : fault.delay;
  }
  return longest;
}

// From the first line that has `mark`.
std::string Excerpt(const std::string& log, std::string_view mark, std::size_t lines) {
  const std::size_t found = log.find(mark);
  if (found == std::string::npos) return "";
  std::size_t end = found;
  for (std::size_t i = 0; i < lines && end != std::string::npos; ++i) end = log.find('\n', end + 1);
  return LastLines(log.substr(found, end == std::string::npos ? end : end - found), lines);
}

}  // namespace

SchedulerProcess::SchedulerProcess(Link& link, const LiveOptions& options, int proxy_port)
    : link_(link), run_(link.shared.run), options_(options), rest_("http://127.0.0.1:9080", "", kRestTimeout) {
  WriteTextFile(Kubeconfig(), fmt::format(R"(apiVersion: v1
kind: Config
clusters: [{{name: proxy, cluster: {{server: "http://127.0.0.1:{}"}}}}]
contexts: [{{name: proxy, context: {{cluster: proxy}}}}]
current-context: proxy
)",
                                          proxy_port));
}

void SchedulerProcess::Start() {
  std::vector<std::string> environment = {"KUBECONFIG=" + Kubeconfig().string(), "NAMESPACE=default"};
  // Go takes the first of two equal names, so the user's come after what isolation needs and before the rest.
  environment.insert(environment.end(), options_.environment.begin(), options_.environment.end());
  // Its check of lock order is left off: that ends YuniKorn 1.9.0 in ordinary preemptions, with nothing stuck.
  environment.insert(environment.end(),
                     {"DEADLOCK_DETECTION_ENABLED=true", "DEADLOCK_DISABLE_LOCK_ORDER=true", "DEADLOCK_EXIT=true",
                      fmt::format("DEADLOCK_TIMEOUT_SECONDS={}", (20s + LongestHeldCall(run_.scenario)) / 1s)});
  run_.Record({.kind = EventKind::kSchedulerStarted});
  link_.watches_opened = 0;
  process_ = std::make_unique<ChildProcess>(std::vector{options_.programs.scheduler.string()}, environment,
                                            kScratchFolder / "scheduler.log");
  events_ = std::make_unique<CoreEventReader>(
      run_.roster(), [this](const std::string& uid) { return link_.pods.ByUid(uid); },
      [this](std::int64_t nanoseconds) { return link_.shared.TimeOfUnixNanoseconds(nanoseconds); });
  running_ = true;
  last_sign_of_life_ = Clock::now();
}

void SchedulerProcess::Stop() {
  // Its event log dies with it.
  if (ready_ && options_.has_rest_api) {
    const HttpReply batch = rest_.Get(fmt::format("/ws/v1/events/batch?start={}", events_->next_id()));
    if (batch.IsOk()) RecordAll(events_->ReadBatch(nlohmann::json::parse(batch.body)));
  }
  CheckAlive();
  process_->KillAndWait();
  running_ = ready_ = false;
  ++link_.life;
  run_.loop.AdvanceTo(link_.shared.WallTime());
  run_.Record({.kind = EventKind::kSchedulerStopped});
}

void SchedulerProcess::RecordAll(const std::vector<Event>& events) {
  for (const Event& event : events) run_.RecordAtItsTime(event);
  link_.shared.WakeLoop();
}

bool SchedulerProcess::IsServing(const HttpReply& nodes) const {
  if (!options_.has_rest_api) return link_.watches_opened >= 2;
  if (!nodes.IsOk() || link_.life > 0) return nodes.IsOk();
  const nlohmann::json list = nlohmann::json::parse(nodes.body);
  return std::ranges::count_if(list, [](const nlohmann::json& node) { return node.value("schedulable", false); }) ==
         std::ranges::count(run_.cluster.nodes, true, &ClusterNode::exists);
}

void SchedulerProcess::Monitor() {
  // By the clock and not by rounds, so that slow answers do not space the signs of life further apart.
  Clock::time_point applications_due;
  while (true) {
    const bool with_applications = Clock::now() >= applications_due;
    if (with_applications) applications_due = Clock::now() + 2s;
    Poll(with_applications);
    bool was_ready = false;
    {
      const SharedRun::Lock lock = link_.shared.Enter();
      CheckAlive();
      was_ready = ready_;
    }
    std::this_thread::sleep_for(was_ready ? 250ms : 50ms);
  }
}

// The requests are made without the lock, since the scheduler may need the proxy before it can answer.
void SchedulerProcess::Poll(bool with_applications) {
  SharedRun::Lock lock = link_.shared.Enter();
  if (!running_) return;
  const std::uint64_t life = link_.life;
  const bool was_ready = ready_;
  std::string target = fmt::format("/ws/v1/events/batch?start={}", events_->next_id());
  if (with_applications) target = fmt::format("{}/applications/active", kPartition);
  if (!was_ready) target = fmt::format("{}/nodes", kPartition);
  lock.unlock();
  HttpReply reply;
  const Duration taken = TimeTaken([&] {
    if (options_.has_rest_api) reply = rest_.Get(target);
  });
  lock = link_.shared.Enter();
  if (link_.life != life) return;

  if (!was_ready) {
    ready_ = IsServing(reply);
    if (ready_ || link_.cut_off) last_sign_of_life_ = Clock::now();
    link_.shared.WakeLoop();
    return;
  }
  // Events can be read while the locks that matter are held, so only the applications count as a sign of life.
  if (with_applications && (reply.IsOk() || !options_.has_rest_api)) last_sign_of_life_ = Clock::now();
  if (!reply.IsOk()) return;
  if (!with_applications) link_.shared.NoteDelay("the scheduler", taken);
  const nlohmann::json body = nlohmann::json::parse(reply.body);
  RecordAll(with_applications ? events_->ReadOriginators(body) : events_->ReadBatch(body));
}

void SchedulerProcess::CheckAlive() {
  if (!running_) return;
  const Duration silence = std::chrono::duration_cast<Duration>(Clock::now() - last_sign_of_life_);
  const std::optional<std::string> ending = process_->Ending();
  const bool never_started = link_.life == 0 && !ready_;
  if (never_started && (ending || silence > kStartTimeout)) {
    throw std::runtime_error(fmt::format("the scheduler did not start: it {}. Its log ends:\n{}",
                                         ending.value_or("never listed the nodes on port 9080"),
                                         LastLines(Log(), kLogLines)));
  }
  if (ending) {
    const std::string log = Log();
    const std::string deadlock = Excerpt(log, "POTENTIAL DEADLOCK", kStackLines);
    const std::string panic = Excerpt(log, "\npanic: ", 2 * kLogLines);
    if (!deadlock.empty()) {
      Report(Breakdown::kHang, "the scheduler's own detection found a deadlock\n" + deadlock);
    } else {
      Report(Breakdown::kCrash,
             fmt::format("the scheduler {}\n{}", *ending, panic.empty() ? LastLines(log, kLogLines) : panic));
    }
  } else if (silence > (ready_ ? kHangsAfter + LongestHeldCall(run_.scenario) : kStartTimeout)) {
    ReportHang(fmt::format("the scheduler has not answered for {:.0f}s", Seconds(silence)));
  }
}

// A Go program prints the stacks of all its goroutines on SIGQUIT.
void SchedulerProcess::ReportHang(const std::string& symptom) {
  const std::string tail = LastLines(Log(), kLogLines);
  process_->Signal(SIGQUIT);
  process_->Signal(SIGCONT);
  for (int i = 0; i < 20 && !process_->Ending(); ++i) std::this_thread::sleep_for(50ms);
  Report(Breakdown::kHang, fmt::format("{}\n{}\n{}", symptom, tail, Excerpt(Log(), "SIGQUIT", kStackLines)));
}

void SchedulerProcess::Report(Breakdown breakdown, const std::string& text) {
  if (breakdown != Breakdown::kDataRace) running_ = ready_ = false;
  run_.Record({.kind = EventKind::kSchedulerBroke,
               .detail = Detail(breakdown),
               .other = run_.AddNote(std::string(Trim(text)))});
  link_.shared.WakeLoop();
}

void SchedulerProcess::ReportDataRaces() {
  const std::string race = Excerpt(Log(), "WARNING: DATA RACE", 4 * kLogLines);
  if (!race.empty())
    Report(Breakdown::kDataRace, "Go's race detector reports a data race\n" + race.substr(0, race.find("=====")));
}

std::string SchedulerProcess::FetchStateDump() {
  HttpReply reply = rest_.Get("/debug/fullstatedump");
  // Its path up to 1.6.
  if (reply.status == 404) reply = rest_.Get("/ws/v1/fullstatedump");
  return reply.IsOk() ? reply.body : "";
}

SchedulerBooks SchedulerProcess::ReadBooks(const std::string& state_dump) const {
  return ReadStateDump(nlohmann::json::parse(state_dump), run_.roster(),
                       [&](const std::string& uid) { return link_.pods.ByUid(uid); });
}

}  // namespace ykchaos
