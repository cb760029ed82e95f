#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness/cli/campaign_output.h"
#include "harness/cli/commands.h"

namespace ykchaos {
namespace {

nlohmann::ordered_json DefectJson(const Defect& defect) {
  return {{"id", defect.id},
          {"ticket", defect.ticket},
          {"title", defect.title},
          {"harm", defect.harm},
          {"severity", kSeverities[defect.severity]},
          {"releases", defect.releases},
          {"fixedIn", defect.fixed_in},
          {"scenario", defect.scenario},
          {"findings", defect.findings},
          {"meant", defect.meant}};
}

std::string DescribeDefect(const Defect& defect) {
  std::vector<std::string> facts;
  if (!defect.ticket.empty() && defect.ticket != defect.id) facts.push_back(defect.ticket);
  if (!defect.releases.empty()) facts.push_back("seen on " + Join(defect.releases));
  if (!defect.fixed_in.empty()) facts.push_back("fixed in " + defect.fixed_in);
  if (!defect.meant.empty()) facts.emplace_back("seems to be meant");
  if (!defect.scenario.empty()) facts.push_back("scenario " + defect.scenario);
  return fmt::format("{:<9}{}: {}\n{:9}{}\n", kSeverities[defect.severity], defect.id, defect.title, "",
                     Join(facts, "; "));
}

}  // namespace

ExitStatus DefectsCommand(const Arguments& arguments) {
  const KnownFindings known = LoadKnown(arguments.known).findings;
  std::vector<const Defect*> defects = known.AllDefects();
  std::ranges::stable_sort(defects, {}, &Defect::severity);
  if (!arguments.json) {
    for (const Defect* defect : defects) std::cout << DescribeDefect(*defect);
    return ExitStatus::kAsExpected;
  }
  nlohmann::ordered_json json = {{"version", 1}, {"defects", nlohmann::ordered_json::array()}};
  for (const Defect* defect : defects) json["defects"].push_back(DefectJson(*defect));
  std::cout << json.dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
  return ExitStatus::kAsExpected;
}

ExitStatus FixesCommand(const Arguments& /*arguments*/) {
  const KnownFindings shipped;
  for (const FixInfo& fix : kFixTable) {
    const Defect* defect = shipped.DefectCalled(fix.name);
    std::cout << fmt::format("{:<35}{}\n", fix.name,
                             defect == nullptr ? fmt::format("Proposal: {}", fix.proposal) : defect->title);
  }
  return ExitStatus::kAsExpected;
}

}  // namespace ykchaos
