// Reports runs as they come, scenario by scenario, and works out the exit status.
#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "harness/cli/arguments.h"
#include "harness/cli/exit_status.h"
#include "harness/cli/inputs.h"
#include "harness/cli/out_folder.h"
#include "reports/json_report.h"
#include "reports/terminal_report.h"

namespace ykchaos {

// Standard output is a terminal, and NO_COLOR is not set.
bool WantsColour();

class VerdictPrinter {
 public:
  // `options` is what the replay command needs besides the scenario and the seed.
  VerdictPrinter(const Arguments& arguments, std::string options);

  // The runs of one input must come together, and the input must live until the last of them is finished.
  // On the terminal too. They are always in the JSON and the page.
  void ShowFigures() { shows_figures_ = true; }
  void Add(const Input& input, RunResult result);
  void FinishScenario();
  ExitStatus Finish();

 private:
  void AddExhibit(const std::string& replay);

  const Arguments& arguments_;
  std::string options_;
  TerminalReport terminal_;
  std::optional<JsonReport> json_;
  std::optional<OutFolder> out_;
  std::ostringstream kept_text_;
  std::optional<JsonReport> kept_;

  std::vector<Exhibit> exhibits_;
  const Input* input_ = nullptr;
  Tally tally_;
  bool shows_figures_ = false;
  bool failed_ = false;
  bool could_not_judge_ = false;
};

}  // namespace ykchaos
