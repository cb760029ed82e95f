#include "harness/real/scheduler_monitor.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/real/isolation.h"
#include "harness/real/log_excerpts.h"
#include "harness/yunikorn/build_info.h"
#include "harness/yunikorn/launch.h"
#include "harness/yunikorn/logged_marks.h"
#include "harness/yunikorn/usage_report.h"

namespace ykchaos {
namespace {

constexpr Duration kStartTimeout = 60s;
constexpr std::size_t kLogLines = 15;

std::filesystem::path Kubeconfig() { return kScratchFolder / "kubeconfig"; }

}  // namespace

SchedulerMonitor::SchedulerMonitor(SchedulerLink& link, const Clock& clock, const BinaryOptions& options, int api_port)
    : link_(link), run_(link.run), clock_(clock), options_(options) {
  WriteTextFile(Kubeconfig(), KubeconfigText(api_port));
}

// Go takes the first of two equal names.
std::vector<std::string> SchedulerMonitor::Environment(const std::vector<std::string>& defaults) const {
  std::vector<std::string> environment = ClusterEnvironment(Kubeconfig());
  environment.insert(environment.end(), options_.environment.begin(), options_.environment.end());
  environment.insert(environment.end(), defaults.begin(), defaults.end());
  return environment;
}

Duration SchedulerMonitor::LongestLockWait() const {
  // The client repeats a call that is answered with Retry-After up to ten times.
  constexpr int kMostTries = 11;
  Duration longest = 20s;
  for (const FaultSpec& fault : run_.scenario.faults) {
    if (InfoOf(fault.point).is_call)
      longest += fault.retry_after ? kMostTries * (fault.delay + *fault.retry_after) : fault.delay;
  }
  return longest;
}

std::filesystem::path SchedulerMonitor::LogFile() { return kScratchFolder / "scheduler.log"; }
std::string SchedulerMonitor::Log() { return ReadTextFile(LogFile(), std::numeric_limits<std::size_t>::max()); }

PodFinder SchedulerMonitor::PodsByUid() const {
  return [this](const std::string& uid) { return link_.pods.ByUid(uid); };
}

TimeOfNanoseconds SchedulerMonitor::RunTimes() const {
  return [this](std::int64_t nanoseconds) { return clock_.RunTimeAt(UnixTime(nanoseconds)); };
}

void SchedulerMonitor::NoteStarted() {
  run_.Record({.kind = EventKind::kSchedulerStarted});
  link_.watches_opened = 0;
  events_ = std::make_unique<CoreEventReader>(run_.roster(), PodsByUid(), RunTimes());
  running_ = true;
  last_sign_of_life_ = clock_.Unix();
}

void SchedulerMonitor::NoteStopped() {
  running_ = ready_ = false;
  ++link_.life;
  run_.loop.AdvanceTo(clock_.Now());
  run_.Record({.kind = EventKind::kSchedulerStopped});
}

std::string SchedulerMonitor::PathOf(Question question) const {
  if (question == Question::kEvents) return kEventsFromPath + std::to_string(events_->next_id());
  return question == Question::kNodes ? kNodesPath : kApplicationsPath;
}

bool SchedulerMonitor::IsServing(const HttpReply& nodes) const {
  if (!options_.has_rest_api) return link_.watches_opened >= 2;
  if (!nodes.IsOk() || link_.life > 0) return nodes.IsOk();
  const nlohmann::json list = nlohmann::json::parse(nodes.body);
  return std::ranges::count_if(list, [](const nlohmann::json& node) { return node.value("schedulable", false); }) ==
         std::ranges::count(run_.cluster.nodes, true, &ClusterNode::exists);
}

void SchedulerMonitor::TakeAnswer(Question question, const HttpReply& reply) {
  if (question == Question::kNodes) {
    ready_ = IsServing(reply);
    if (ready_ || link_.cut_off) last_sign_of_life_ = clock_.Unix();
    return;
  }
  // Events can be read while the locks that matter are held, so only the applications count as a sign of life.
  if (question == Question::kApplications && (reply.IsOk() || !options_.has_rest_api))
    last_sign_of_life_ = clock_.Unix();
  if (!reply.IsOk()) return;
  const nlohmann::json body = nlohmann::json::parse(reply.body);
  const std::vector<Event> events =
      question == Question::kEvents ? events_->ReadBatch(body) : events_->ReadOriginators(body);
  for (const Event& event : events) run_.RecordAtItsTime(event);
}

std::optional<std::string> SchedulerMonitor::Silence() const {
  // Longer than YuniKorn's own detection of deadlocks takes, whose report says more.
  const Duration patience = ready_ ? LongestLockWait() + 5s : kStartTimeout;
  const Duration silence = clock_.Since(last_sign_of_life_);
  if (!running_ || silence <= patience) return std::nullopt;
  return fmt::format("has not answered for {:.0f}s", Seconds(silence));
}

void SchedulerMonitor::RequireFirstStart(const std::string& symptom) const {
  if (link_.life > 0 || ready_) return;
  throw std::runtime_error(
      fmt::format("{}: it {}. Its log ends:\n{}", kDidNotStart, symptom, LastLines(Log(), kLogLines)));
}

void SchedulerMonitor::ReportEnd(const std::string& ending) {
  RequireFirstStart(ending);
  const std::string log = Log();
  const std::string deadlock = Excerpt(log, "POTENTIAL DEADLOCK", kStackLines);
  if (!deadlock.empty()) {
    Report(Breakdown::kHang, "the scheduler's own detection found a deadlock\n" + deadlock);
    return;
  }
  std::string last_words = Excerpt(log, "\npanic: ", 2 * kLogLines);
  if (last_words.empty()) last_words = Excerpt(log, "\nfatal error: ", 2 * kLogLines);
  if (last_words.empty()) last_words = LastLines(log, kLogLines);
  Report(Breakdown::kCrash, fmt::format("the scheduler {}\n{}", ending, last_words));
}

void SchedulerMonitor::ReportHang(const std::string& symptom, const std::function<void()>& quit) {
  RequireFirstStart(symptom);
  const std::string tail = LastLines(Log(), kLogLines);
  quit();
  Report(Breakdown::kHang, fmt::format("the scheduler {}\n{}\n{}", symptom, StacksThatMatter(Log()), tail));
}

void SchedulerMonitor::Report(Breakdown breakdown, const std::string& text) {
  if (breakdown != Breakdown::kDataRace) running_ = ready_ = false;
  run_.Record({.kind = EventKind::kSchedulerBroke,
               .detail = Detail(breakdown),
               .other = run_.AddNote(std::string(Trim(text)))});
}

std::string SchedulerMonitor::FetchStateDump(const std::function<HttpReply(const std::string&)>& get) {
  HttpReply reply = get(kStateDumpPath);
  if (reply.status == 404) reply = get(kStateDumpPathUpTo16);
  return reply.IsOk() ? reply.body : "";
}

std::optional<std::vector<TrackedUsage>> SchedulerMonitor::FetchUsage(
    const std::function<HttpReply(const std::string&)>& get) const {
  const HttpReply users = get(kUsersUsagePath);
  const HttpReply groups = get(kGroupsUsagePath);
  if (!users.IsOk() || !groups.IsOk()) return std::nullopt;
  return ReadUsageReport(users.body, groups.body, run_.scenario.types);
}

SchedulerBooks SchedulerMonitor::ReadBooks(const std::string& state_dump) const {
  DumpedBooks books = ReadStateDump(state_dump, run_.roster(), PodsByUid());
  // Before 1.9 the core is not told of a cordon, and no dump shows it. The shim's check alone keeps pods off the node.
  if (std::ranges::any_of(run_.cluster.nodes, &ClusterNode::cordoned) && IsBeforeRelease(9, Version(Log()))) {
    for (const NodeId node : run_.cluster.nodes.ids())
      books.core_nodes[node].schedulable &= !run_.cluster.nodes[node].cordoned;
  }
  if (books.lists_foreign_pods) return books;
  // Before 1.7 the core has only the sum of a node's foreign pods. That is then held against those that really run.
  for (const PodId pod : run_.cluster.pods.ids()) {
    const ClusterPod& truth = run_.cluster.pods[pod];
    if (run_.roster().Spec(pod).foreign && truth.HoldsRoom() && books.core_nodes[truth.node].known)
      books.core_nodes[truth.node].foreign.push_back(pod);
  }
  return books;
}

SchedulerVersion SchedulerMonitor::Version(const std::string& log) const {
  return ReadSchedulerVersion(log, ReadGoModules(options_.scheduler).value_or(""));
}

BinaryRecording SchedulerMonitor::Finish(const std::function<Recording()>& wrap) {
  std::string log = Log();
  if (const std::string race = Excerpt(log, "WARNING: DATA RACE", 4 * kLogLines); !race.empty())
    Report(Breakdown::kDataRace, "Go's race detector reports a data race\n" + race.substr(0, race.find("=====")));
  AddMarksFromLog(log, PodsByUid(), RunTimes(), run_.history);
  Recording recording = wrap();
  PutInOrder(recording.history.events);
  recording.scheduler_version = Version(log);
  recording.log.text = std::move(log);
  for (const PodId pod : recording.history.roster.pods().ids())
    recording.log.pod_names.push_back(link_.pods.ClusterNamesOf(pod));
  return {std::move(recording)};
}

}  // namespace ykchaos
