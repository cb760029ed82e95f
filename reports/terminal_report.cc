#include "reports/terminal_report.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include <fmt/color.h>
#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

std::string CauseOf(const ReportedViolation& violation) {
  if (violation.environment) return " [environment: no scheduler could have known]";
  return violation.because.empty() ? "" : " [" + violation.because + "]";
}

std::string Heading(const ReportedViolation& violation) {
  return fmt::format("{} {}{}", InfoOf(violation.rule).oracle, kRules[violation.rule], CauseOf(violation));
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

void TerminalReport::AddScenario(const ScenarioReport& report) {
  const Verdict verdict = report.tally.verdict();
  const RunResult& example = report.tally.Example();
  ++counts_[static_cast<std::size_t>(verdict)];
  runs_ += report.tally.runs();
  if (example.scheduler_version) binary_ = example.scheduler_version->Describe();

  std::string summary = DescribeRuns(report.tally);
  const bool is_short = verdict == Verdict::kRedByDesign && report.brief;
  if (summary.empty()) {
    summary = is_short ? Heading(*LeadViolation(example))
                       : Plural(example.evictions, "eviction") + "; " + DescribePods(example);
  }
  out_ << fmt::format("{} {}  ({})\n", Coloured(fmt::format("{:<15}", kVerdicts[verdict]), verdict, colour_),
                      example.scenario, summary);
  const std::string explanation = is_short ? "" : Explain(example);
  if (!explanation.empty()) {
    if (!report.description.empty()) out_ << "    " << report.description << '\n';
    out_ << explanation << "    Replay: " << report.replay << "\n\n";
  }
  out_.flush();
}

void TerminalReport::Finish(bool interrupted) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] > 0) parts.push_back(fmt::format("{} {}", counts_[i], kVerdicts.names[i]));
  }
  const std::size_t scenarios = std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
  if (!binary_.empty()) out_ << "Played on YuniKorn " << binary_ << '\n';
  out_ << fmt::format("{}{} in {}{}{}\n", interrupted ? "Interrupted after " : "", Plural(scenarios, "scenario"),
                      Plural(runs_, "run"), parts.empty() ? "" : ": ", Join(parts));
}

std::string ShellWord(const std::string& word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace ykchaos
