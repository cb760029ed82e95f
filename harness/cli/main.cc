// The command line.
#include <algorithm>
#include <iostream>
#include <thread>

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/model/errors.h"
#include "core/model/fixes.h"
#include "core/model/text.h"
#include "harness/cli/check_command.h"
#include "harness/cli/run_command.h"
#include "harness/jobs/signals.h"

namespace ykchaos {
namespace {

// CLI11's own conversion reads 010 as 8, and -1 as the largest number.
CLI::Validator Whole(std::int64_t least, std::int64_t most) {
  return {[=](std::string& text) {
            const std::optional<std::int64_t> number = ParseNumber<std::int64_t>(text);
            if (!number || *number < least || *number > most) {
              return fmt::format("should be a whole number from {} to {}, and is '{}'", least, most, text);
            }
            text = std::to_string(*number);
            return std::string();
          },
          ""};
}

CLI::App* AddRun(CLI::App& app, RunArguments& arguments) {
  CLI::App* run = app.add_subcommand("run", "Play scenarios and judge them");
  arguments.jobs = std::max(1U, std::thread::hardware_concurrency());
  run->add_option("scenarios", arguments.inputs, "Files, folders or bundled names; all that are bundled if none")
      ->type_name("FILE|DIR");
  run->add_option("--seed", arguments.seed, "The first seed, in place of the scenario's")
      ->transform(Whole(0, std::numeric_limits<std::int64_t>::max()))
      ->type_name("N");
  run->add_option("--seeds", arguments.seeds, "Play this many consecutive seeds")
      ->transform(Whole(1, 1'000'000'000))
      ->type_name("COUNT");
  run->add_option("--jobs,-j", arguments.jobs, "Worker processes; one for each core by default")
      ->transform(Whole(1, 256))
      ->type_name("N");
  run->add_option("--profile", arguments.profile, "yunikorn-1.9 or fixed")->type_name("P");
  run->add_option("--fix", arguments.fixes, "Turn a fix on; `ykchaos fixes` lists them")
      ->type_name("ID")
      ->allow_extra_args(false)
      ->delimiter(',');
  run->add_flag("--json", arguments.json, "Write the results as JSON");
  run->add_flag("--explain", arguments.explain, "Explain every bundled scenario that is red by design");
  return run;
}

ExitStatus ListFixes() {
  for (const FixInfo& fix : kFixTable) std::cout << fmt::format("{:<35}{}\n", fix.name, fix.summary);
  return ExitStatus::kAsExpected;
}

ExitStatus Dispatch(int argc, char** argv) {
  CLI::App app("A chaos harness for preemption in Apache YuniKorn.", "ykchaos");
  app.set_version_flag("--version", "ykchaos " YKCHAOS_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 as expected, 1 a failure, 2 bad input, 125 could not judge, 130 interrupted.");

  RunArguments run_arguments = {.program = argv[0]};
  const CLI::App* run = AddRun(app, run_arguments);
  std::vector<std::string> check_paths;
  CLI::App* check = app.add_subcommand("check", "Read and validate queue configs and scenarios");
  check->add_option("files", check_paths, "Files or folders")->required()->type_name("FILE|DIR");
  const CLI::App* fixes = app.add_subcommand("fixes", "List the switches that --fix takes");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::kAsExpected : ExitStatus::kBadInput;
  }
  if (*run) return RunCommand(run_arguments);
  if (*check) return CheckCommand(check_paths);
  if (*fixes) return ListFixes();
  std::cerr << app.help();
  return ExitStatus::kBadInput;
}

ExitStatus Main(int argc, char** argv) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("ykchaos"));
  spdlog::set_pattern("%l: %v");
  CatchSignals();
  try {
    const ExitStatus status = Dispatch(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return ExitStatus::kBadInput;
  } catch (const BadValue& error) {
    spdlog::error("{}", error.what());
    return ExitStatus::kBadInput;
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return ExitStatus::kCouldNotJudge;
  }
}

}  // namespace
}  // namespace ykchaos

int main(int argc, char** argv) { return static_cast<int>(ykchaos::Main(argc, argv)); }
