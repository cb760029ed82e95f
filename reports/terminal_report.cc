#include "reports/terminal_report.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include <fmt/color.h>
#include <fmt/core.h>
#include <fmt/format.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

std::string CauseOf(const ReportedViolation& violation) {
  if (violation.environment) return " [environment: no scheduler could have known]";
  return violation.because.empty() ? "" : " [" + violation.because + "]";
}

std::string Heading(const ReportedViolation& violation) { return LabelOf(violation.rule) + CauseOf(violation); }

// "breaks P1, P4: YUNIKORN-3382"
std::string OraclesAndDefectsOf(const RunResult& result) {
  std::set<std::string> oracles;
  std::set<std::string> defects;
  for (const ReportedViolation& violation : result.violations) {
    if (violation.environment) continue;
    oracles.emplace(InfoOf(violation.rule).oracle);
    defects.insert(violation.because);
  }
  return fmt::format("breaks {}: {}", fmt::join(oracles, ", "), fmt::join(defects, ", "));
}

std::string ExplainViolations(const RunResult& result) {
  std::string text;
  const ReportedViolation* lead = LeadViolation(result);
  for (auto first = result.violations.begin(); first != result.violations.end();) {
    const auto last = std::find_if(first, result.violations.end(),
                                   [&](const ReportedViolation& other) { return Heading(other) != Heading(*first); });
    text += fmt::format("    {}, since {}\n      {}\n", Heading(*first), FormatTime(first->began), first->message);
    for (const std::string& detail : first->details) text += fmt::format("        {}\n", detail);
    if (last - first > 1) text += fmt::format("      and {} more like it\n", last - first - 1);
    first = last;
  }
  if (lead == nullptr || lead->timeline.empty()) return text;
  text += fmt::format("    What led to {}:\n", kRules[lead->rule]);
  for (const TimelineEntry& entry : lead->timeline)
    text += fmt::format("      {:>9}  {}\n", FormatTime(entry.at), entry.text);
  return text;
}

}  // namespace

std::string DescribeRuns(const Tally& tally) {
  if (tally.runs() == 1) return "";
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < kVerdicts.names.size(); ++i) {
    const std::size_t count = tally.Count(static_cast<Verdict>(i));
    if (count > 0) counts.push_back(fmt::format("{} {}", count, kVerdicts.names[i]));
  }
  return fmt::format("{} runs: {}", tally.runs(), Join(counts));
}

std::string Explain(const RunResult& result) {
  if (result.verdict == Verdict::kInconclusive) return fmt::format("    Could not judge: {}\n", result.doubt);
  std::string text = ExplainViolations(result);
  for (const std::string& lack : result.lacking) text += fmt::format("    Vacuous: {}\n", lack);
  if (result.verdict == Verdict::kUnexpectedPass) {
    for (const ExpectedRule& rule : result.not_shown) {
      text += fmt::format("    Expected {} because of {}, and it did not show\n", kRules[rule.rule], rule.because);
    }
    const std::string& fix = result.not_shown.front().because;
    if (result.target != TargetKind::kSim && kFixes.Find(fix)) {
      text += fmt::format(
          "    If the binary has that fix, pass --fix {0}, or add this line to its profile file:\n      - {0}\n", fix);
    }
  }
  if (result.unfinished > 0) {
    text += fmt::format(
        "    Stopped at {}, with {} still running for a `duration`. A longer `settle` plays what follows.\n",
        FormatTime(result.ended), Plural(result.unfinished, "pod"));
  }
  if (!result.not_checked.empty()) {
    text += fmt::format("    Not checked: {}\n", JoinSome(RuleNames(result.not_checked)));
  }
  return text;
}

std::vector<std::string> ReasonsIn(const RunResult& result) {
  constexpr std::size_t kMost = 5;
  std::map<std::pair<PodState, std::string_view>, std::vector<std::string>> names;
  for (const FinalPod& pod : result.pods) {
    if (!pod.reason.empty() && !pod.name.starts_with("tg-")) names[{pod.state, pod.reason}].push_back(pod.name);
  }
  std::multimap<std::size_t, std::string, std::greater<>> by_count;
  for (const auto& [why, pods] : names)
    by_count.emplace(pods.size(), fmt::format("{} {}: {}.", kPodStates[why.first], JoinSome(pods, 3), why.second));
  std::vector<std::string> lines;
  for (const auto& [count, line] : by_count) {
    if (lines.size() < kMost) lines.push_back(line);
  }
  if (names.size() > kMost)
    lines.push_back(fmt::format("and {} more reasons; --json has each pod's.", names.size() - kMost));
  return lines;
}

std::string Coloured(std::string_view text, Verdict verdict, bool colour) {
  if (!colour) return std::string(text);
  fmt::terminal_color shade = IsAsExpected(verdict) ? fmt::terminal_color::yellow : fmt::terminal_color::red;
  if (verdict == Verdict::kPass) shade = fmt::terminal_color::green;
  return fmt::format(fg(shade), "{}", text);
}

std::string Unindented(std::string_view explanation) {
  std::string text;
  for (const std::string_view line : Split(explanation, '\n')) {
    if (!line.empty()) text += fmt::format("{}\n", line.substr(line.starts_with("    ") ? 4 : 0));
  }
  return text;
}

void TerminalReport::BeginOverview(const std::string& program, const std::string& options) {
  out_ << "The preemption chaos suite of YUNIKORN-3386. Red by design means that a known defect shows, and nothing "
          "else.\n"
          "Each run is judged by these oracles:";
  constexpr std::size_t kOraclesInFirstLine = 3;
  for (std::size_t i = 0; i < kOracleTable.size(); ++i) {
    out_ << fmt::format("{}{} {}{}", i == kOraclesInFirstLine ? "\n" : " ", kOracleTable[i].id, kOracleTable[i].name,
                        i + 1 < kOracleTable.size() ? "," : ".\n\n");
  }
  const std::array<std::pair<std::string, const char*>, 4> steps = {
      {{"run victim-delete-failure" + options, "one defect, step by step"},
       {"run --explain" + options, "every scenario in that detail"},
       {"explore --time 25s --out found", "search for defects"},
       {"explore --queues FILE --out mine", "can your queues lose their guarantees?"}}};
  overview_ = Overview();
  for (const auto& [command, purpose] : steps)
    overview_->next_steps += fmt::format("  {} {:<34} # {}\n", program, command, purpose);
}

void TerminalReport::PrintVerdict(const Tally& tally, const std::string& summary) {
  out_ << fmt::format("{} {}  ({})\n",
                      Coloured(fmt::format("{:<15}", kVerdicts[tally.verdict()]), tally.verdict(), colour_),
                      tally.Example().scenario, tally.runs() > 1 ? DescribeRuns(tally) : summary);
}

void TerminalReport::AddScenario(const ScenarioReport& report) {
  const Verdict verdict = report.tally.verdict();
  const RunResult& example = report.tally.Example();
  ++counts_[static_cast<std::size_t>(verdict)];
  runs_ += report.tally.runs();
  if (example.scheduler_version) binary_ = example.scheduler_version->Describe();

  const bool is_brief = overview_ && IsAsExpected(verdict);
  if (overview_ && is_brief && report.is_extra) {
    ++overview_->hidden;
    return;
  }
  const bool hides_violations = is_brief && verdict == Verdict::kRedByDesign;
  PrintVerdict(report.tally, hides_violations ? OraclesAndDefectsOf(example)
                                              : Plural(example.evictions, "eviction") + "; " + DescribePods(example));
  const std::string explanation = hides_violations ? "" : Explain(example);
  if ((is_brief || !explanation.empty()) && !report.description.empty()) out_ << "    " << report.description << '\n';
  out_ << explanation;
  for (const std::string& line : is_brief ? std::vector<std::string>() : ReasonsIn(example))
    out_ << "    " << line << '\n';
  constexpr std::size_t kMostQueues = 20;
  if (report.with_figures) out_ << TableText(TableOf({{"", &report.tally.figures()}}, kMostQueues), "    ");
  if (!explanation.empty()) out_ << "    Replay: " << report.replay << "\n\n";
  out_.flush();
}

void TerminalReport::Finish(bool interrupted) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] > 0) parts.push_back(fmt::format("{} {}", counts_[i], kVerdicts.names[i]));
  }
  const std::size_t scenarios = std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
  if (overview_ && overview_->hidden > 0) {
    out_ << fmt::format("\nAlso as expected, and not shown: {} of other defects and features.\n",
                        Plural(overview_->hidden, "scenario"));
  }
  if (!binary_.empty()) out_ << "Played on YuniKorn " << binary_ << '\n';
  out_ << fmt::format("{}{} in {}{}{}\n", interrupted ? "Interrupted after " : "", Plural(scenarios, "scenario"),
                      Plural(runs_, "run"), parts.empty() ? "" : ": ", Join(parts));
  if (overview_ && !interrupted) out_ << "\nTry next:\n" << overview_->next_steps;
}

std::string ShellWord(const std::string& word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace ykchaos
