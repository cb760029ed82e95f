#include "harness/cli/out_folder.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "core/base/text_file.h"
#include "harness/export/limits.h"
#include "harness/known/defect_bug.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestRecording = std::size_t{1} << 30;

std::string FileName(std::string_view name) {
  std::string safe(name.substr(0, 100));
  std::ranges::replace_if(safe, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return safe;
}

bool IsAboutACall(const Event& event) {
  return event.kind == EventKind::kCallStarted || event.kind == EventKind::kCallSucceeded ||
         event.kind == EventKind::kCallFailed || event.kind == EventKind::kFaultFired;
}

std::vector<fs::path> RecordingsAt(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path, error)) {
    if (entry.path().filename() == "recording.json") files.push_back(entry.path());
  }
  if (files.empty()) throw InputError({path}, "holds no recording.json; a run on a binary with --out writes them");
  std::ranges::sort(files);
  return files;
}

}  // namespace

OutFolder::OutFolder(const fs::path& path, ResultsOf coming) : OutFolder(AsItIs(path)) {
  std::vector<fs::path> earlier = ReportsIn(path_, coming);
  std::ranges::move(KeptRunsIn(path_), std::back_inserter(earlier));
  MoveAside(path_, earlier);
}

OutFolder OutFolder::AsItIs(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error && access(path.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) FailToWrite(path, error);
  OutFolder folder;
  folder.path_ = path;
  return folder;
}

template <typename Claim>
fs::path OutFolder::ClaimName(std::string_view name, std::string_view extension, const Claim& claim) const {
  for (int number = 1;; ++number) {
    fs::path path =
        path_ / fmt::format("{}{}{}", FileName(name), number == 1 ? "" : fmt::format("-{}", number), extension);
    if (claim(path.c_str())) return path;
    if (errno != EEXIST) FailToWrite(path, {errno, std::generic_category()});
  }
}

fs::path OutFolder::WriteNew(std::string_view name, std::string_view extension, std::string_view text) const {
  // The text goes to a draft, which is then hard-linked to its name. Linking fails if the name is taken, and no reader
  // can see half a file.
  const fs::path draft = path_ / fmt::format(".draft-{}", getpid());
  WriteTextFile(draft, text);
  const std::unique_ptr<const fs::path, void (*)(const fs::path*)> removal(
      &draft, [](const fs::path* path) { unlink(path->c_str()); });
  return ClaimName(name, extension, [&](const char* wanted) { return link(draft.c_str(), wanted) == 0; });
}

fs::path OutFolder::WriteOnce(std::string_view name, std::string_view extension, std::string_view text) const {
  std::error_code absent;
  fs::path path = ClaimName(name, extension, [&](const char* wanted) {
    const std::uintmax_t size = fs::file_size(wanted, absent);
    const bool will_do = absent || (size == text.size() && ReadTextFile(wanted, size) == text);
    errno = EEXIST;
    return will_do;
  });
  return absent ? WriteNew(name, extension, text) : path;
}

fs::path OutFolder::WriteReports(const Report& report) const {
  for (const Exhibit& exhibit : report.exhibits) {
    if (exhibit.rule) Below("bugs").WriteOnce(exhibit.name, ".md", BugReport(exhibit));
  }
  WriteNew("junit", ".xml", JunitXml(report));
  WriteNew("summary", ".md", MarkdownSummary(report));
  return WriteNew("report", ".html", HtmlPage(report));
}

void OutFolder::WriteResults(std::string_view name, std::string_view json, const Report& report) const {
  MoveAside(path_, ReportsIn(path_, ResultsOf::kRuns));
  WriteNew(name, ".json", json);
  WriteReports(report);
}

fs::path OutFolder::Keep(const Scenario& scenario, const RunLabel& label, const BinaryRecording& live) const {
  fs::path folder = ClaimName(scenario.name + "-run", "", [](const char* wanted) { return mkdir(wanted, 0777) == 0; });
  const History& history = live.recording.history;
  std::string events;
  std::string calls;
  for (const Event& event : history.events) {
    const std::string line = fmt::format("{:>9}  {}\n", FormatTime(event.at), history.Describe(event));
    events += line;
    if (IsAboutACall(event)) calls += line;
  }
  Scenario as_played = scenario;
  FixArrivals(as_played, label.seed);
  WriteTextFile(folder / "scenario.yaml", ScenarioText(as_played));
  WriteTextFile(folder / "events.log", events);
  WriteTextFile(folder / "calls.log", calls);
  WriteTextFile(folder / "scheduler.log", live.recording.log.text);
  if (!live.state_dump.empty()) WriteTextFile(folder / "dump.json", live.state_dump);
  if (!live.pod_list.empty()) WriteTextFile(folder / "pods.json", live.pod_list);
  WriteTextFile(folder / "recording.json", RecordingToJson(scenario, label, live.recording));
  return folder;
}

void WriteScenario(const Scenario& scenario, const std::string& path) {
  if (path.empty()) {
    std::cout << ScenarioText(scenario);
  } else {
    WriteTextFile(path, ScenarioText(scenario));
  }
}

void AddScenario(const Scenario& scenario, const RunResult& result, Exhibit& exhibit) {
  // The copy in the report has no `expect`, so that it fails on a scheduler that has the bug.
  Scenario shown = scenario;
  shown.seed = result.seed;
  FixArrivals(shown, result.seed);
  shown.expect.clear();
  exhibit.scenario = ScenarioText(shown);
  exhibit.bug.left_out_of_export = LeftOutOfExport(scenario);
}

Exhibit ExhibitOfRun(const Scenario& scenario, const RunResult& result) {
  std::optional<Recording> recording;
  if (result.target == TargetKind::kSim) {
    FixSet fixes = FixesOf(result.profile);
    for (const std::string& fix : result.fixes) fixes.Add(kFixes.Parse(fix));
    recording = Simulate(scenario, {result.seed, fixes});
  } else if (!result.kept_in.empty()) {
    recording = std::move(LoadRecordings({result.kept_in})[0][0].recording);
  }
  Exhibit exhibit = ExhibitOf(result, recording ? &recording->history : nullptr);
  AddScenario(scenario, result, exhibit);
  const KnownFindings shipped;
  const ReportedViolation* lead = LeadViolation(result);
  if (const Defect* defect = lead == nullptr ? nullptr : shipped.DefectCalled(lead->because))
    DescribeAs(*defect, exhibit.bug);
  return exhibit;
}

std::vector<std::vector<StoredRun>> LoadRecordings(const std::vector<std::string>& paths) {
  std::vector<std::vector<StoredRun>> groups;
  std::map<std::string, std::size_t> group_of;
  for (const std::string& path : paths) {
    for (const fs::path& file : RecordingsAt(path)) {
      StoredRun run = RecordingFromJson(ReadTextFile(file, kLargestRecording), file);
      const auto [group, is_new] = group_of.try_emplace(ScenarioText(run.scenario), groups.size());
      if (is_new) groups.emplace_back();
      groups[group->second].push_back(std::move(run));
    }
  }
  return groups;
}

}  // namespace ykchaos
