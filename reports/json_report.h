// Results as JSON, format version 1.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "reports/investigation.h"
#include "reports/run_result.h"
#include "reports/tally.h"

namespace ykchaos {

// One element of "runs", on one line.
std::string RunToJson(const RunResult& result);
RunResult RunFromJson(const std::string& text);

// On one line.
std::string InvestigationToJson(const Investigation& investigation);
Investigation InvestigationFromJson(const std::string& text);

// Writes runs as they come, so that memory does not grow with their number.
class JsonReport {
 public:
  explicit JsonReport(std::ostream& out);

  void AddRun(const RunResult& result);
  void AddScenario(const Tally& tally);
  void Finish(bool interrupted);

 private:
  std::ostream& out_;
  const char* separator_ = "\n";
  std::vector<std::string> scenarios_;
};

}  // namespace ykchaos
