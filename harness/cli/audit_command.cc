// audit and import.
#include <iostream>
#include <string>
#include <vector>

#include <spdlog/spdlog.h>

#include "harness/cli/commands.h"
#include "harness/cli/verdict_printer.h"
#include "harness/operator/audit/audit.h"
#include "harness/operator/audit/importer.h"

namespace ykchaos {

ExitStatus AuditCommand(const Arguments& arguments) {
  const std::vector<std::string>& dumps = arguments.inputs;
  const std::vector<std::string>& lists = arguments.pods;
  if (lists.size() > 1 && lists.size() != dumps.size())
    throw BadValue("give --pods once, for the last dump, or once for each dump");
  const Duration longest_wait = ParseDuration(arguments.max_wait);
  if (longest_wait < 0s) throw BadValue("--max-wait should not be negative");
  Auditor auditor(longest_wait);
  for (std::size_t i = 0; i < dumps.size(); ++i) {
    const bool has_list = i + lists.size() >= dumps.size();
    auditor.Add(*LoadClusterDump(dumps[i], has_list ? lists[i + lists.size() - dumps.size()] : ""));
  }
  const Audit audit = auditor.Finish();
  if (arguments.prometheus) {
    std::cout << AuditMetrics(audit);
  } else {
    std::cout << (arguments.json ? AuditJson(audit) : AuditText(audit, WantsColour()));
  }
  return StatusOf(audit.HasFirmViolation() || audit.CountStarved() > 0, false);
}

ExitStatus ImportCommand(const Arguments& arguments) {
  if (arguments.pods.size() > 1) throw BadValue("give --pods once");
  const Scenario scenario = ImportCluster(
      *LoadClusterDump(arguments.inputs[0], arguments.pods.empty() ? "" : arguments.pods[0]), arguments.anonymize);
  for (const std::string& notice : scenario.notices) spdlog::warn("{}", notice);
  WriteScenario(scenario, arguments.out);
  return StatusOf(false, false);
}

}  // namespace ykchaos
