#include "harness/cli/run_command.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include <fmt/core.h>

#include "harness/cli/batch.h"
#include "harness/cli/inputs.h"
#include "harness/jobs/signals.h"
#include "harness/sim/simulate.h"
#include "harness/stage/conclusion.h"
#include "reports/json_report.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

bool WantsColour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

class RunSession {
 public:
  explicit RunSession(const RunArguments& arguments) : arguments_(arguments), terminal_(std::cout, WantsColour()) {
    if (!arguments.profile.empty()) profile_ = kProfiles.Parse(arguments.profile);
    for (const std::string& fix : arguments.fixes) fixes_.Add(kFixes.Parse(fix));
    inputs_ = LoadInputs(arguments.inputs);
  }

  ExitStatus Run() {
    if (arguments_.json) json_.emplace(std::cout);
    PlayBatch({.runs = inputs_.size() * arguments_.seeds,
               .block = 64,
               .play = [this](std::size_t run) { return Play(run); },
               .consume = [this](std::size_t run, RunResult result) { Consume(run, std::move(result)); }},
              arguments_.jobs);
    FinishScenario();
    if (json_) {
      json_->Finish(Interrupted());
    } else {
      terminal_.Finish(Interrupted());
    }
    return Interrupted() ? ExitStatus::kInterrupted : status_;
  }

 private:
  RunResult Play(std::size_t run) const {
    const Scenario& scenario = inputs_[run / arguments_.seeds].scenario;
    const RunLabel label = {.seed = arguments_.seed.value_or(scenario.seed) + run % arguments_.seeds,
                            .build = Build::For(scenario, profile_, fixes_)};
    const CurrentRun current(scenario.name, label.seed);
    try {
      const Recording recording = Simulate(scenario, {label.seed, label.build.AllFixes()});
      RunResult result = Conclude(scenario, label, recording);
      if (arguments_.json || arguments_.seeds == 1) AddFinalState(recording, result);
      return result;
    } catch (const std::logic_error& error) {
      throw std::runtime_error(
          fmt::format("internal error on {}, seed {}: {}", scenario.name, label.seed, error.what()));
    }
  }

  void Consume(std::size_t run, RunResult result) {
    if (run / arguments_.seeds != input_) FinishScenario();
    input_ = run / arguments_.seeds;
    if (json_) json_->AddRun(result);
    if (!std::cout) throw std::runtime_error("cannot write to standard output");
    tally_.Add(std::move(result));
    if (tally_.runs() == arguments_.seeds) FinishScenario();
  }

  std::string ReplayCommand(const Input& input, const RunResult& result) const {
    std::string command =
        fmt::format("{} run {} --seed {}", ShellWord(arguments_.program), ShellWord(input.argument), result.seed);
    if (profile_) command += " --profile " + arguments_.profile;
    for (const std::string& fix : fixes_.Names()) command += " --fix " + fix;
    return command;
  }

  void FinishScenario() {
    if (tally_.runs() == 0) return;
    const Input& input = inputs_[input_];
    if (json_) {
      json_->AddScenario(tally_);
    } else {
      terminal_.AddScenario({tally_, input.scenario.description, ReplayCommand(input, tally_.Example()),
                             input.is_extra && !arguments_.explain});
    }
    if (tally_.verdict() != Verdict::kInconclusive && !IsAsExpected(tally_.verdict())) status_ = ExitStatus::kFailed;
    if (tally_.verdict() == Verdict::kInconclusive && status_ != ExitStatus::kFailed)
      status_ = ExitStatus::kCouldNotJudge;
    tally_ = {};
  }

  const RunArguments& arguments_;
  std::optional<Profile> profile_;
  FixSet fixes_;
  std::vector<Input> inputs_;

  TerminalReport terminal_;
  std::optional<JsonReport> json_;
  std::size_t input_ = 0;
  Tally tally_;
  ExitStatus status_ = ExitStatus::kAsExpected;
};

}  // namespace

ExitStatus RunCommand(const RunArguments& arguments) { return RunSession(arguments).Run(); }

}  // namespace ykchaos
