// The command line.
#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/base/errors.h"
#include "core/base/signals.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/cli/commands.h"
#include "harness/cli/self_description.h"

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

ExitStatus CompareOrGate(const Arguments& arguments) {
  return arguments.base.empty() ? CompareCommand(arguments) : GateCommand(arguments);
}

class CommandLine {
 public:
  explicit CommandLine(const char* program) : arguments_{.program = program} {
    app_.set_version_flag("--version", "ykchaos " YKCHAOS_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer("Exit status: 0 as expected, 1 a failure, 2 bad input, 125 could not judge, 130 interrupted.");
    AddRun();
    AddExplore();
    AddShrink();
    AddReportAndExport();
    AddMerge();
    AddCommand("check", "Read and validate queue configs and scenarios", CheckCommand);
    AddInputs("Files or folders")->required();
    AddDiff();
    AddAuditAndImport();
    AddCompare();
    AddJudge();
    AddProfile();
    AddGenerate();
    AddCommand("defects", "List the known defects, worst first", DefectsCommand);
    AddKnown();
    AddJson();
    AddCommand("fixes", "List the fixes that --fix takes, each with the defect that it removes", FixesCommand);
    AddSelfDescription();
  }

  ExitStatus Run(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-') FindCommand(argv[1]);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& asked_for_help) {
      app_.exit(asked_for_help);
      return ExitStatus::kAsExpected;
    } catch (const CLI::ParseError& error) {
      const std::vector<CLI::App*> given = app_.get_subcommands();
      throw BadValue(
          fmt::format("{}\nSee 'ykchaos {}--help'.", error.what(), given.empty() ? "" : given[0]->get_name() + " "));
    }
    for (const std::string& program : {arguments_.scheduler, arguments_.base, arguments_.etcd, arguments_.api_server})
      NoteInput(program);
    if (chosen_) return chosen_(arguments_);
    std::cerr << app_.help();
    return ExitStatus::kBadInput;
  }

 private:
  using Command = std::function<ExitStatus(const Arguments&)>;
  static constexpr const char* kPodList = "What kubectl get pods -A -o json wrote just after the dump";
  static constexpr const char* kScenarios =
      "Scenario files, folders of them, or names of bundled scenarios; by default all bundled scenarios";

  // The options that are added after this belong to it.
  void AddCommand(const char* name, const char* summary, const Command& command) {
    command_ = app_.add_subcommand(name, summary)->callback([this, command] { chosen_ = command; });
  }

  CLI::Option* AddInputs(const char* help) {
    return command_->add_option("inputs", arguments_.inputs, help)->type_name("FILE|DIR");
  }

  template <typename Number>
  CLI::Option* AddNumber(const char* name, Number& value, const char* help, std::int64_t least, std::int64_t most) {
    return command_->add_option(name, value, help)->transform(Whole(least, most))->type_name("N");
  }
  CLI::Option* AddText(const char* name, std::string& value, const char* type, const char* help) {
    return command_->add_option(name, value, help)->type_name(type);
  }
  CLI::Option* AddTexts(const char* name, std::vector<std::string>& values, const char* type, const char* help) {
    return command_->add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  }

  void AddSeed(const char* help) {
    AddNumber("--seed", arguments_.seed, help, 0, std::numeric_limits<std::int64_t>::max() / 2);
  }

  void AddSeeds(const char* first_help, const char* count_help) {
    AddSeed(first_help);
    AddNumber("--seeds", arguments_.seeds, count_help, 1, 1'000'000'000);
  }

  void AddBuild() {
    AddText("--profile", arguments_.profile, "P", "yunikorn-1.9, fixed, or a file that lists a binary's fixes");
    AddTexts("--fix", arguments_.fixes, "ID", "Turn this fix on in the simulator, or declare that the binary has it")
        ->delimiter(',');
  }

  void AddJson() { command_->add_flag("--json", arguments_.json, "Write the results as JSON"); }

  void AddBuildAndJson() {
    AddBuild();
    AddJson();
  }

  void AddKnown() {
    AddText("--known", arguments_.known, "FILE",
            "Your own defects and accepted findings, as in a campaign's known.yaml");
  }

  void AddCampaignOutput() {
    AddKnown();
    AddText("--out", arguments_.out, "DIR", "Write the findings and the reports here")->required();
    AddJson();
  }

  void AddBinary(
      const char* repeat_help, const char* targets = "virtual|live",
      const char* target_help = "Play the binary in virtual time, which is the default, or with a real API server") {
    AddText("--target", arguments_.target, targets, target_help);
    AddNumber("--jobs,-j", arguments_.jobs, "Runs at a time; by default one a core, or six a core when live", 1, 256);
    AddText("--scheduler", arguments_.scheduler, "PATH", "The YuniKorn binary");
    AddNumber("--repeat", arguments_.repeat, repeat_help, 1, 10'000);
    AddTexts("--env", arguments_.environment, "NAME=VALUE", "Set a variable for the binary");
    AddText("--etcd", arguments_.etcd, "PATH", "Use this etcd");
    AddText("--kube-apiserver", arguments_.api_server, "PATH", "Use this kube-apiserver");
  }

  void AddRun() {
    AddCommand("run", "Play scenarios and judge them", RunCommand);
    AddInputs(kScenarios);
    AddSeeds("The first seed, in place of the scenario's", "Play this many consecutive seeds");
    AddBuildAndJson();
    command_->add_flag("--explain", arguments_.explain,
                       "With no scenario named: show every bundled scenario in full, and not an overview");
    AddText("--out", arguments_.out, "DIR",
            "Keep the results, the reports, and the recording and logs of each run on a binary");
    AddBinary("Play each seed this often on the binary", "sim|virtual|live",
              "The simulator, which is the default, or a real binary in virtual or in real time");
  }

  void AddExplore() {
    AddCommand("explore", "Search the simulator or a real binary for failures, and shrink them", ExploreCommand);
    AddText("--queues", arguments_.queues, "FILE",
            "Judge this queue config: does it cost a queue its guarantee? With --time or --runs, search with it too");
    AddDumpAndScenario("Search with the sizes of this cluster's nodes and pods",
                       "Search with the sizes of this scenario's nodes and pods");
    for (const char* option : {"--dump", "--scenario"}) command_->get_option(option)->needs("--queues");
    command_->get_option("--dump")->excludes("--scenario");
    CLI::Option* time = AddText("--time", arguments_.time, "DURATION", "How long to search; 60s by default");
    AddNumber("--runs", arguments_.runs, "Play this many scenarios, however long it takes", 1, 1'000'000'000'000)
        ->excludes(time);
    AddSeed("The campaign's seed; 1 by default");
    AddText("--shard", arguments_.shard, "I/N", "Play one of N parts of the campaign, for merge to join");
    AddBuild();
    AddCampaignOutput();
    AddBinary("Confirm each finding with this many runs; by default until it shows, up to 3");
    CLI::Option* scheduler = command_->get_option("--scheduler");
    AddNumber("--fresh", arguments_.fresh,
              "New scenarios to play on the binary; by default as --time or --runs says, but 12 with --runs when live",
              0, 1'000'000)
        ->needs(scheduler);
    AddText("--base", arguments_.base, "PATH", "Another binary; a finding is new only if this one lacks it")
        ->needs(scheduler);
    AddText("--corpus", arguments_.corpus, "DIR", "Start from the scenarios in this folder, and keep the best there")
        ->needs(scheduler)
        ->excludes("--queues");
    for (const char* option : {"--repeat", "--env", "--target"}) command_->get_option(option)->needs(scheduler);
  }

  void AddShrink() {
    AddCommand("shrink", "Make a failing scenario as small as it can be", ShrinkCommand);
    AddInputs("A file or a bundled name")->required()->expected(1)->type_name("FILE");
    AddSeed("A seed with which it fails; by default seeds are tried in turn, starting at the scenario's own");
    AddText("--rule", arguments_.rule, "RULE",
            "The rule that the small scenario must still break; by default the first that is broken");
    command_->add_flag("--keep-queues", arguments_.keep_queues, "Leave the queue config as it is");
    AddBuild();
    AddBinary("For a failure that shows only now and then: give each candidate this many runs");
    for (const char* option : {"--repeat", "--env", "--target", "--jobs"})
      command_->get_option(option)->needs(command_->get_option("--scheduler"));
    AddText("--out,-o", arguments_.out, "FILE", "Write it here, and not to standard output");
  }

  void AddReportAndExport() {
    AddCommand("report", "Find out what a failure takes, and write a report on it for a tracker", ReportCommand);
    AddInputs("Scenario files, folders, bundled names or ids of known defects; by default every known defect");
    AddText("--rule", arguments_.rule, "RULE", "The rule to report on; by default the first that is broken");
    AddKnown();
    AddBuild();
    CLI::Option* scheduler =
        AddText("--scheduler", arguments_.scheduler, "PATH",
                "The YuniKorn binary, in place of the simulator. A -cover build names Go functions.");
    AddText("--target", arguments_.target, "virtual|live", "Virtual time, which is the default, or a real API server")
        ->needs(scheduler);
    AddTexts("--env", arguments_.environment, "NAME=VALUE", "Set a variable for the binary")->needs(scheduler);
    AddText("--out", arguments_.out, "DIR", "Write the reports here")->required();
    AddCommand("export", "Write a scenario as manifests and kubectl commands, for any cluster", ExportCommand);
    AddInputs("A file or a bundled name")->required()->expected(1)->type_name("FILE");
    AddText("--out", arguments_.out, "DIR", "Write them here; it must be new or empty")->required();
  }

  void AddDumpAndScenario(const char* dump_help, const char* scenario_help) {
    CLI::Option* dump = AddText("--dump", arguments_.dump, "DUMP", dump_help);
    AddTexts("--pods", arguments_.pods, "FILE", kPodList)->needs(dump);
    AddText("--scenario", arguments_.scenario, "FILE", scenario_help);
  }

  void AddDiff() {
    AddCommand("diff", "Say who is hurt if one queue config takes the place of another", DiffCommand);
    AddInputs("The old config and the new, in any form that check reads")->required()->expected(2)->type_name("FILE");
    AddDumpAndScenario("A state dump: name the running pods that would be evicted or stranded",
                       "Play this scenario with each config, and put the figures side by side");
    AddNumber("--seeds", arguments_.seeds, "Seeds of the scenario; 10 by default", 1, 200)->needs("--scenario");
    AddJson();
    command_->add_flag("--markdown", arguments_.markdown, "Write Markdown, for a pull request")->excludes("--json");
  }

  void AddAuditAndImport() {
    AddCommand("audit", "Find what is wrong in a real cluster, and why its pods wait, from its state dump",
               AuditCommand);
    AddInputs("Replies of /debug/fullstatedump; a second one settles what one leaves in doubt")
        ->required()
        ->type_name("DUMP");
    AddTexts("--pods", arguments_.pods, "FILE", kPodList);
    AddText("--max-wait", arguments_.max_wait, "DURATION",
            "Exit with 1 once a guaranteed pod that can never be served has waited this long; 10m by default");
    AddJson();
    command_->add_flag("--prometheus", arguments_.prometheus, "Write Prometheus's text format")->excludes("--json");
    AddCommand("import", "Turn a real cluster's state dump into a scenario", ImportCommand);
    AddInputs("A reply of /debug/fullstatedump")->required()->expected(1)->type_name("DUMP");
    AddTexts("--pods", arguments_.pods, "FILE", kPodList);
    command_->add_flag("--anonymize", arguments_.anonymize, "Replace every name, for sharing");
    AddText("--out,-o", arguments_.out, "FILE", "Write it here, and not to standard output");
  }

  void AddMerge() {
    AddCommand("merge", "Join the shards of a campaign", MergeCommand);
    AddInputs("The --out of each shard")->required()->type_name("DIR");
    AddCampaignOutput();
  }

  CLI::Option* AddGuided() {
    return command_->add_flag("--guided", arguments_.guided,
                              "Take the random scenarios from the search of explore, which aims at rare branches");
  }

  void AddCompare() {
    AddCommand("compare", "Compare a binary with the simulator, or with another binary", CompareOrGate);
    CLI::Option* inputs = AddInputs(
        "Scenario files, folders or bundled names; by default all bundled scenarios, unless --generate is given");
    CLI::Option* base =
        AddText("--base", arguments_.base, "PATH", "The binary to compare with, in place of the simulator");
    AddText("--time", arguments_.time, "DURATION",
            "How long the gate may take. With no scenario named it is 5m, and 200 are generated for each minute")
        ->needs(base);
    AddText("--fail-on", arguments_.fail_on, "worse|changed",
            "Exit with 1 only for a new violation, which is the default, or for any change of behaviour")
        ->check(CLI::IsMember({"worse", "changed"}).description(""))
        ->needs(base);
    AddText("--known", arguments_.known, "FILE", "The accepted findings, which do not fail the gate")->needs(base);
    CLI::Option* generate =
        AddNumber("--generate", arguments_.generate, "Play this many random scenarios too", 1, 100'000);
    CLI::Option* bundled = command_->add_flag("--bundled", arguments_.bundled,
                                              "Play all bundled scenarios too, beside those named or generated");
    AddGuided()->needs(generate);
    AddSeeds("The seed of the first random scenario", "Seeds to simulate for each scenario; 200 by default");
    AddBuildAndJson();
    AddText("--out", arguments_.out, "DIR", "Keep the reports, and the recording and logs of each run on a binary");
    AddBinary("Runs of each scenario: 3 by default, and with --base at least 1");
    AddTexts("--recordings", arguments_.recordings, "DIR",
             "Compare the runs that an earlier --out kept, instead of playing new ones")
        ->excludes(inputs, base, generate, bundled, command_->get_option("--scheduler"));
  }

  void AddJudge() {
    AddCommand("judge", "Judge recorded runs of a binary again", JudgeCommand);
    AddInputs("A recording.json, or a folder that --out wrote")->required();
    AddBuildAndJson();
  }

  void AddProfile() {
    AddCommand("profile", "Find out which fixes a binary has, by playing the red-by-design scenarios", ProfileCommand);
    AddInputs(kScenarios);
    AddText("--out,-o", arguments_.out, "FILE", "Write the profile here, and not to standard output");
    AddBinary("Play each scenario with this many seeds: 5 by default, or 1 on the live target");
  }

  void AddGenerate() {
    AddCommand("generate", "Write random scenarios", GenerateCommand);
    AddSeeds("The seed of the first scenario", "How many scenarios to write");
    AddGuided();
    AddText("--out", arguments_.out, "DIR", "Write them here, and not to standard output");
  }

  void AddSelfDescription() {
    const auto printing = [](const std::function<std::string()>& text) {
      return [text](const Arguments&) {
        std::cout << text();
        return ExitStatus::kAsExpected;
      };
    };
    AddCommand("completion", "Write the completion script for a shell",
               printing([this] { return CompletionScript(Describe(), arguments_.inputs[0]); }));
    AddInputs("bash or zsh")->required()->expected(1)->type_name("SHELL");
    AddCommand("man", "Write the manual page", printing([this] { return ManualPage(Describe(), YKCHAOS_VERSION); }));
    AddCommand("version", "Print the version", printing([this] { return app_.version() + "\n"; }));
    AddCommand("help", "Describe a command", printing([this] {
                 app_.clear();
                 return arguments_.inputs.empty() ? app_.help() : FindCommand(arguments_.inputs[0]).help("ykchaos");
               }));
    AddInputs("Its name")->expected(1)->type_name("COMMAND");
  }

  const CLI::App& FindCommand(const std::string& name) const {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app_.get_subcommands({})) {
      if (command->get_name() == name) return *command;
      names.emplace_back(command->get_name());
    }
    throw BadValue(UnknownName("command", name, names));
  }

  std::vector<CommandDescription> Describe() const {
    std::vector<CommandDescription> commands;
    for (const CLI::App* command : app_.get_subcommands({})) {
      CommandDescription& described =
          commands.emplace_back(CommandDescription{command->get_name(), command->get_description()});
      for (const CLI::Option* option : command->get_options()) {
        described.options.push_back({option->get_lnames().empty() ? "" : "--" + option->get_lnames()[0],
                                     option->get_expected_min() > 0 ? option->get_type_name() : "",
                                     option->get_description()});
      }
    }
    return commands;
  }

  CLI::App app_{"A chaos harness for preemption in Apache YuniKorn.", "ykchaos"};
  CLI::App* command_ = nullptr;
  Arguments arguments_;
  Command chosen_;
};

ExitStatus Main(int argc, char** argv) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("ykchaos"));
  spdlog::set_pattern("%l: %v");
  CatchSignals();
  ProtectInputs();
  try {
    const ExitStatus status = CommandLine(argv[0]).Run(argc, argv);
    if (!std::cout.flush() && !Interrupted()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return ExitStatus::kBadInput;
  } catch (const BadValue& error) {
    spdlog::error("{}", error.what());
    return ExitStatus::kBadInput;
  } catch (const std::bad_alloc&) {
    spdlog::error("there is not enough memory");
    return ExitStatus::kCouldNotJudge;
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return Interrupted() ? ExitStatus::kInterrupted : ExitStatus::kCouldNotJudge;
  }
}

}  // namespace
}  // namespace ykchaos

int main(int argc, char** argv) { return static_cast<int>(ykchaos::Main(argc, argv)); }
