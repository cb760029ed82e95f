// What --out keeps. Nothing that is already there is lost, and no name leads outside it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "harness/cli/earlier_results.h"
#include "harness/live/live.h"
#include "harness/recording/recording_file.h"
#include "reports/report.h"

namespace ykchaos {

class OutFolder {
 public:
  // Creates it, and moves any earlier results aside. Read the inputs first: it throws InputError if one is among them.
  explicit OutFolder(const std::filesystem::path& path, ResultsOf coming = ResultsOf::kCampaign);
  // Creates it, and leaves what is there.
  static OutFolder AsItIs(const std::filesystem::path& path);

  // Takes NAME.EXTENSION, or NAME-2.EXTENSION and so on. Safe between processes.
  std::filesystem::path WriteNew(std::string_view name, std::string_view extension, std::string_view text) const;

  // The same, but a file that already has this very text is taken as it is.
  std::filesystem::path WriteOnce(std::string_view name, std::string_view extension, std::string_view text) const;
  OutFolder Below(const char* name) const { return AsItIs(path_ / name); }

  // report.html, junit.xml, summary.md, and in bugs/ a report for each exhibit that has a rule. Returns the page.
  std::filesystem::path WriteReports(const Report& report) const;

  // NAME.json and the reports. Any that another command has written here meanwhile are moved aside.
  void WriteResults(std::string_view name, std::string_view json, const Report& report) const;

  // A new folder with recording.json, scenario.yaml, events.log, calls.log, scheduler.log and dump.json.
  std::filesystem::path Keep(const Scenario& scenario, const RunLabel& label, const BinaryRecording& live) const;

 private:
  OutFolder() = default;

  template <typename Claim>
  std::filesystem::path ClaimName(std::string_view name, std::string_view extension, const Claim& claim) const;

  std::filesystem::path path_;
};

// To that file, or to standard output if `path` is empty.
void WriteScenario(const Scenario& scenario, const std::string& path);

// Gives the exhibit the scenario that the run has played.
void AddScenario(const Scenario& scenario, const RunResult& result, Exhibit& exhibit);

// For a run that a report is to show: a simulated one is played again, and a live one is read from where it was kept.
Exhibit ExhibitOfRun(const Scenario& scenario, const RunResult& result);

// Each path is a recording.json, or a folder that has some below it. Runs of one scenario come together.
std::vector<std::vector<StoredRun>> LoadRecordings(const std::vector<std::string>& paths);

}  // namespace ykchaos
