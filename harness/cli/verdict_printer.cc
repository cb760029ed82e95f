#include "harness/cli/verdict_printer.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "core/base/signals.h"

namespace ykchaos {

bool WantsColour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

VerdictPrinter::VerdictPrinter(const Arguments& arguments, std::string options)
    : arguments_(arguments), options_(std::move(options)), terminal_(std::cout, WantsColour()) {
  if (!arguments.out.empty()) {
    out_.emplace(arguments.out, ResultsOf::kRuns);
    kept_.emplace(kept_text_);
  }
  if (arguments.json) json_.emplace(std::cout);
  if (!arguments.json && arguments.inputs.empty() && !arguments.explain)
    terminal_.BeginOverview(ShellWord(arguments.program), options_);
}

void VerdictPrinter::Add(const Input& input, RunResult result) {
  if (&input != input_) FinishScenario();
  input_ = &input;
  if (json_) json_->AddRun(result);
  if (kept_) kept_->AddRun(result);
  // With --out the results still have a place to go, as when the output is piped to `head`.
  if (!std::cout && !out_ && !Interrupted()) throw std::runtime_error("cannot write to standard output");
  tally_.Add(std::move(result));
}

void VerdictPrinter::FinishScenario() {
  if (tally_.runs() == 0) return;
  if (kept_) kept_->AddScenario(tally_);
  const std::string replay = fmt::format("{} run {} --seed {}{}", ShellWord(arguments_.program),
                                         ShellWord(input_->argument), tally_.Example().seed, options_);
  if (out_) AddExhibit(replay);
  if (json_) {
    json_->AddScenario(tally_);
  } else {
    terminal_.AddScenario({tally_, input_->scenario.description, replay, input_->is_extra, shows_figures_});
  }
  const bool is_inconclusive = tally_.verdict() == Verdict::kInconclusive;
  could_not_judge_ = could_not_judge_ || is_inconclusive;
  failed_ = failed_ || (!is_inconclusive && !IsAsExpected(tally_.verdict()));
  tally_ = {};
}

void VerdictPrinter::AddExhibit(const std::string& replay) {
  Exhibit& exhibit = exhibits_.emplace_back(ExhibitOfRun(input_->scenario, tally_.Example()));
  exhibit.verdict = tally_.verdict();
  exhibit.status = kVerdicts[exhibit.verdict];
  exhibit.replay = replay;
  constexpr std::size_t kMostQueues = 500;
  exhibit.figures = TableOf({{"", &tally_.figures()}}, kMostQueues);
  if (!input_->scenario.description.empty()) exhibit.notes.push_back(input_->scenario.description);
  for (std::string& reason : ReasonsIn(tally_.Example())) exhibit.notes.push_back(std::move(reason));
  if (tally_.runs() > 1)
    exhibit.notes.push_back(fmt::format("{}. The one shown has seed {}.", DescribeRuns(tally_), tally_.Example().seed));
}

ExitStatus VerdictPrinter::Finish() {
  FinishScenario();
  if (json_) {
    json_->Finish(Interrupted());
  } else {
    terminal_.Finish(Interrupted());
  }
  if (kept_ && out_) {
    kept_->Finish(Interrupted());
    out_->WriteResults("results", kept_text_.view(),
                       ReportOfScenarios("ykchaos run", std::move(exhibits_), Interrupted()));
  }
  return StatusOf(failed_, could_not_judge_);
}

}  // namespace ykchaos
