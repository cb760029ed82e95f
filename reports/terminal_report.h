// Results for people.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "reports/run_result.h"
#include "reports/tally.h"

namespace ykchaos {

// What broke and what led there, or why the run proves nothing. Indented, and empty for a plain pass.
std::string Explain(const RunResult& result);

// A line for each of the commonest reasons why pods are pending or have failed.
std::vector<std::string> ReasonsIn(const RunResult& result);

// An explanation, for a page that sets it apart by other means.
std::string Unindented(std::string_view explanation);

std::string Coloured(std::string_view text, Verdict verdict, bool colour);

// "20 runs: 18 pass, 2 fail". Empty for a single run.
std::string DescribeRuns(const Tally& tally);

struct ScenarioReport {
  const Tally& tally;
  std::string description;
  // The command that plays the tally's example again.
  std::string replay;
  // It is a bundled scenario outside the suite of YUNIKORN-3386, and the user did not name it.
  bool is_extra = false;
  bool with_figures = false;
};

class TerminalReport {
 public:
  TerminalReport(std::ostream& out, bool colour) : out_(out), colour_(colour) {}

  // Makes the report fit about one screen: two lines for each scenario of the suite, and only a count of the extra
  // ones. A scenario whose verdict is not as expected is still shown in full. The report ends with commands to try
  // next, which start with `program` and, where they play scenarios, end with `options`.
  void BeginOverview(const std::string& program, const std::string& options);
  void AddScenario(const ScenarioReport& report);
  void Finish(bool interrupted);

 private:
  struct Overview {
    std::string next_steps;
    std::size_t hidden = 0;
  };

  void PrintVerdict(const Tally& tally, const std::string& summary);

  std::ostream& out_;
  bool colour_;
  std::array<std::size_t, kVerdicts.names.size()> counts_{};
  std::size_t runs_ = 0;
  // The version of the real binary, if one was played.
  std::string binary_;
  std::optional<Overview> overview_;
};

// One word of a shell command, quoted if it has to be.
std::string ShellWord(const std::string& word);

}  // namespace ykchaos
