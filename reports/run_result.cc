#include "reports/run_result.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {

namespace {

template <typename Key>
std::vector<std::string> NamesOf(const Roster& roster, const std::vector<Key>& ids) {
  constexpr std::size_t kMost = 100;
  std::vector<std::string> names;
  for (const Key id : std::span(ids).first(std::min(ids.size(), kMost))) names.push_back(roster.Name(id));
  return names;
}

std::string DescribeCounts(const std::map<PodState, int>& counts) {
  std::vector<std::string> states;
  states.reserve(counts.size());
  for (const auto& [state, count] : counts) states.push_back(fmt::format("{} {}", count, kPodStates[state]));
  return Join(states);
}

std::string DescribeEachSubmit(const RunResult& result) {
  std::map<std::string, std::map<PodState, int>> groups;
  for (const FinalPod& pod : result.pods) {
    if (!pod.name.starts_with("tg-")) ++groups[pod.name.substr(0, pod.name.rfind('-'))][pod.state];
  }
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const auto& [group, counts] : groups) parts.push_back(group + " " + DescribeCounts(counts));
  return Join(parts, "; ");
}

}  // namespace

ReportedViolation Named(const Violation& violation, const Roster& roster) {
  return {.rule = violation.rule,
          .message = violation.message,
          .began = violation.began,
          .pods = NamesOf(roster, violation.pods),
          .nodes = NamesOf(roster, violation.nodes),
          .queues = violation.queues,
          .details = violation.details,
          .environment = violation.environment};
}

std::string DescribePods(const RunResult& result) {
  constexpr std::size_t kLongest = 200;
  std::string by_submit = DescribeEachSubmit(result);
  if (by_submit.size() <= kLongest) return by_submit;
  std::map<PodState, int> totals;
  for (const FinalPod& pod : result.pods) {
    if (!pod.name.starts_with("tg-")) ++totals[pod.state];
  }
  return DescribeCounts(totals);
}

const ReportedViolation* LeadViolation(const RunResult& result) {
  if (result.violations.empty()) return nullptr;
  return &*std::ranges::min_element(result.violations, {}, [](const ReportedViolation& violation) {
    return std::pair(!violation.IsUnexpected(), violation.because.empty());
  });
}

std::set<Rule> RulesBrokenIn(const RunResult& result) {
  std::set<Rule> rules;
  for (const ReportedViolation& violation : result.violations) {
    if (!violation.environment) rules.insert(violation.rule);
  }
  return rules;
}

std::vector<std::string> RuleNames(const std::vector<Rule>& rules) {
  std::vector<std::string> names;
  names.reserve(rules.size());
  for (const Rule rule : rules) names.emplace_back(kRules[rule]);
  return names;
}

std::string OutcomeOf(const RunResult& result) {
  std::string outcome = DescribeEachSubmit(result);
  for (const auto& [path, queue] : result.queues) {
    for (const auto& [total, amounts] : {std::pair("allocated", &queue.allocated), {"preempting", &queue.preempting}}) {
      for (const auto& [type, amount] : *amounts) {
        if (type != "pods") outcome += fmt::format("; {} {} {} {}", path, total, type, amount);
      }
    }
  }
  return outcome;
}

}  // namespace ykchaos
