// An audit, for people and as JSON.
#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness/operator/audit/audit.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostOfARule = 5;
constexpr std::size_t kMostNamed = 4;
constexpr std::size_t kMostWaitingGroups = 40;

std::string DescribeViolations(const Audit& audit, bool colour) {
  std::string text;
  for (auto first = audit.violations.begin(); first != audit.violations.end();) {
    const Rule rule = first->violation.rule;
    const auto last = std::find_if(first, audit.violations.end(), [&](const AuditedViolation& other) {
      return other.violation.rule != rule || other.is_suspected != first->is_suspected;
    });
    const auto count = static_cast<std::size_t>(last - first);
    for (const AuditedViolation& found : std::span(first, std::min(count, kMostOfARule))) {
      text += fmt::format("{} {}{}\n    {}\n",
                          found.is_suspected ? Coloured("suspected", Verdict::kRedByDesign, colour)
                                             : Coloured("violation", Verdict::kFail, colour),
                          LabelOf(rule), found.advice.known_bug.empty() ? "" : ", which fits " + found.advice.known_bug,
                          found.violation.message);
      for (const std::string& detail : found.violation.details) text += fmt::format("      {}\n", detail);
      text += fmt::format("    Remedy{}: {}\n", found.is_suspected ? ", if it lasts" : "", found.advice.remedy);
    }
    if (count > kMostOfARule)
      text += fmt::format("    and {} more of this rule; --json lists them all\n", count - kMostOfARule);
    first = last;
  }
  return text.empty() ? "" : text + "\n";
}

std::string OneSentenceToALine(std::string reason) {
  for (std::size_t end = reason.find(". "); end != std::string::npos; end = reason.find(". ", end + 1))
    reason.insert(end + 1, "\n        ");
  return reason;
}

std::string DescribeAges(const std::vector<const ExplainedPod*>& pods) {
  std::vector<std::string> ages;
  for (std::size_t i = 0; i < std::min(pods.size(), kMostNamed); ++i) ages.push_back(FormatRoughly(pods[i]->age));
  return Join(ages) + (pods.size() > kMostNamed ? fmt::format(", down to {}", FormatRoughly(pods.back()->age)) : "");
}

// Pods that wait for one thing are shown together, with the reason of the oldest.
std::string DescribeExplained(const std::vector<ExplainedPod>& pods, bool are_pending, bool colour) {
  std::map<std::tuple<bool, std::string, std::string, bool>, std::vector<const ExplainedPod*>> groups;
  for (const ExplainedPod& pod : pods)
    groups[{!pod.is_starved, pod.queue, are_pending ? pod.obstacle : pod.reason, pod.has_signalled}].push_back(&pod);
  const char* state = are_pending ? "pending" : "rejected";
  std::string text;
  std::size_t shown = 0;
  for (const auto& [key, group] : groups) {
    if (++shown > kMostWaitingGroups) return text + fmt::format("and more {} pods; --json lists them all\n\n", state);
    const ExplainedPod& first = *group[0];
    std::vector<std::string> names;
    for (const ExplainedPod* pod : group) names.push_back(pod->name.empty() ? "application " + pod->app : pod->name);
    const bool are_alike =
        std::ranges::all_of(group, [&](const ExplainedPod* pod) { return pod->reason == first.reason; });
    text += fmt::format(
        "{} {}{}\n    Why: {}.\n",
        first.is_starved ? Coloured("starved  ", Verdict::kFail, colour) : fmt::format("{:9}", state),
        JoinSome(names, kMostNamed), first.queue.empty() ? "" : ", in " + first.queue,
        OneSentenceToALine(first.reason + (are_alike ? "" : ". That is the first one's size; the others differ")));
    if (are_pending)
      text += fmt::format("    The autoscaler was {}signalled.\n    Waited: {}.\n", first.has_signalled ? "" : "not ",
                          DescribeAges(group));
  }
  return text.empty() ? "" : text + "\n";
}

nlohmann::ordered_json ExplainedJson(const std::vector<ExplainedPod>& pods, bool are_pending) {
  nlohmann::ordered_json json = nlohmann::ordered_json::array();
  for (const ExplainedPod& pod : pods) {
    json.push_back({{"pod", pod.name},
                    {"application", pod.app},
                    {"queue", pod.queue},
                    {"reason", pod.reason},
                    {"autoscalerSignalled", pod.has_signalled}});
    if (are_pending)
      json.back().update(
          {{"cause", kWaitCauses[pod.cause]}, {"ageSeconds", pod.age / 1s}, {"starved", pod.is_starved}});
  }
  return json;
}

}  // namespace

std::string AuditText(const Audit& audit, bool colour) {
  std::string text;
  for (const std::string& notice : audit.notices) text += fmt::format("Note: {}.\n", notice);
  text += (text.empty() ? "" : "\n") + DescribeViolations(audit, colour) +
          DescribeExplained(audit.waiting, true, colour) + DescribeExplained(audit.rejected, false, colour);
  const auto suspected =
      static_cast<std::size_t>(std::ranges::count(audit.violations, true, &AuditedViolation::is_suspected));
  if (suspected > 0)
    text += "To settle what is suspected, fetch a second dump and pod list a minute later, and give both pairs.\n";
  if (audit.cleared > 0)
    text += fmt::format("{} of the earlier dump had gone by the last.\n", Plural(audit.cleared, "suspicion"));
  text += fmt::format("Not checked, since a dump does not show it: {}.\n", JoinSome(RuleNames(audit.not_checked), 3));
  return text + fmt::format("{} and {}: {}, {} suspected, {} pending{}{}\n", Plural(audit.nodes, "node"),
                            Plural(audit.pods, "pod"), Plural(audit.violations.size() - suspected, "violation"),
                            suspected, audit.waiting.size(),
                            audit.CountStarved() == 0 ? "" : fmt::format(" ({} starved)", audit.CountStarved()),
                            audit.rejected.empty() ? "" : fmt::format(", {} rejected", audit.rejected.size()));
}

std::string AuditJson(const Audit& audit) {
  using Json = nlohmann::ordered_json;
  Json json = {{"version", 1},
               {"notices", audit.notices},
               {"nodes", audit.nodes},
               {"pods", audit.pods},
               {"violations", Json::array()},
               {"cleared", audit.cleared},
               {"notChecked", RuleNames(audit.not_checked)},
               {"pending", ExplainedJson(audit.waiting, true)},
               {"rejected", ExplainedJson(audit.rejected, false)}};
  for (const auto& [violation, is_suspected, advice] : audit.violations) {
    Json& entry = json["violations"].emplace_back(Json{
        {"oracle", InfoOf(violation.rule).oracle}, {"rule", kRules[violation.rule]}, {"message", violation.message}});
    if (is_suspected) entry["suspected"] = true;
    entry.update({{"pods", violation.pods},
                  {"nodes", violation.nodes},
                  {"queues", violation.queues},
                  {"details", violation.details},
                  {"remedy", advice.remedy}});
    if (!advice.known_bug.empty()) entry["knownBug"] = advice.known_bug;
  }
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ykchaos
