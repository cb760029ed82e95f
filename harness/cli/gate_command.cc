// `compare --base`: what does a patch change?
#include <algorithm>
#include <chrono>
#include <iostream>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/signals.h"
#include "core/base/text_file.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/commands.h"
#include "harness/cli/gate_report.h"
#include "harness/known/known_findings.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/generate/generator.h"
#include "harness/search/generate/scenario_picker.h"
#include "harness/search/shrink/weight.h"
#include "harness/sim/simulator.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr Duration kUsualGateTime = 5min;
// A thousand in the usual time.
constexpr Duration kTimeForEachScenario = 300ms;

GateDeadline GateNow() { return std::chrono::steady_clock::now(); }

// Plays a binary, and keeps the files of the runs that `keeps` chooses.
class KeepingTarget : public Target {
 public:
  using Filter = std::function<bool(const Scenario&, std::uint64_t seed)>;

  KeepingTarget(const BinaryPlayer& player, const BuildChoice& choice, Filter keeps)
      : player_(player), choice_(choice), keeps_(std::move(keeps)) {}

  Recording Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const override {
    if (!keeps_(scenario, seed)) return player_.Play(scenario, seed, fixes);
    return player_.PlayAndKeep(scenario, {seed, kind(), choice_.For(scenario, kind())});
  }
  TargetKind kind() const override { return player_.kind(); }

 private:
  const BinaryPlayer& player_;
  const BuildChoice& choice_;
  Filter keeps_;
};

// With one processor a seed replays exactly, so two equal binaries give equal runs. The user's own value comes first.
Arguments WithOneProcessor(Arguments arguments) {
  const auto sets_it = [](const std::string& variable) { return variable.starts_with("GOMAXPROCS="); };
  if (BinaryTargetOf(arguments) == TargetKind::kVirtual && std::ranges::none_of(arguments.environment, sets_it))
    arguments.environment.emplace_back("GOMAXPROCS=1");
  return arguments;
}

std::optional<Duration> GivenTime(const std::string& text) {
  if (text.empty()) return std::nullopt;
  try {
    const Duration time = ParseDuration(text);
    if (time <= 0s || time > 24h) throw BadValue("give a time above zero and up to 24h");
    return time;
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("--time {}: {}", text, error.what()));
  }
}

class PatchGate {
 public:
  explicit PatchGate(const Arguments& arguments)
      : arguments_(arguments),
        inputs_(LoadBinaryInputs(arguments, choice_)),
        known_(arguments.known.empty() ? KnownFindings()
                                       : ReadKnownFindings(ReadTextFile(arguments.known), arguments.known)),
        out_(arguments.out.empty() ? std::nullopt : std::optional(OutFolder(arguments.out, ResultsOf::kRuns))),
        patched_(WithOneProcessor(arguments), BinaryTargetOf(arguments), arguments.scheduler, Folder("/patched")),
        base_(WithOneProcessor(arguments), patched_.kind(), arguments.base, Folder("/base")) {
    if (!time_ && chooses_scenarios_ && is_virtual_) time_ = kUsualGateTime;
  }

  ExitStatus Run() {
    const std::optional<CoverageMap> coverage = patched_.MeasureCoverage();
    // Both sides must be ended in the same way.
    base_.MeasureCoverage();
    patched_.ReadWhatItPublishes();
    base_.ReadWhatItPublishes();
    const GateResult result = PlayScenarios();
    GateOutcome outcome = {.result = result,
                           .entries = EntriesOf(result),
                           .fails_on_change = arguments_.fail_on == "changed",
                           .required = Required()};
    if (coverage) outcome.coverage = coverage->ByFile(result.blocks);
    ShrinkAndShow(outcome.entries);

    const Report report = GateReport(outcome);
    const std::string json = GateJson(outcome);
    std::cout << (arguments_.json ? json : GateText(outcome, report));
    if (out_) out_->WriteResults("comparison", json, report);
    return StatusOf(report.verdict == Verdict::kFail, report.verdict == Verdict::kInconclusive);
  }

 private:
  std::string Folder(const char* side) const { return arguments_.out.empty() ? "" : arguments_.out + side; }
  std::size_t Required() const { return chooses_scenarios_ && time_ ? 0 : inputs_.size(); }
  GateDeadline End() const { return time_ ? began_ + *time_ : GateDeadline::max(); }

  // No two live runs are alike in their details, and a live pair takes over a minute.
  Contenders ContendersOf(const Target& patched, const Target& base) const {
    return {{&patched}, {&base}, is_virtual_ ? Aspect::kTotals : Aspect::kOutcome, patched_.jobs()};
  }

  // In most, no known defect hides a new violation. Every fourth is not chosen so, since a patch may also change the
  // code that only a known defect leads to.
  Scenario Generated(std::uint64_t number) {
    constexpr std::uint64_t kSeedsOfAGate = 1'000'000;
    const std::uint64_t seed = arguments_.seed.value_or(1);
    const Build build = choice_.For({}, patched_.kind());
    if (!picker_) picker_.emplace(kSimulator, build.AllFixes(), nullptr, seed);
    while (true) {
      const std::uint64_t own_seed = seed % kSeedsOfAGate * kSeedsOfAGate + drawn_++;
      Scenario scenario = number % 4 == 3 ? GenerateScenario(own_seed) : picker_->Next(own_seed);
      if (patched_.CanPlay(scenario) && base_.CanPlay(scenario)) return scenario;
    }
  }

  std::string TimeLeft(std::size_t played, std::size_t total) const {
    const auto spent = GateNow() - began_;
    auto left = End() - GateNow();
    if (!time_ && played == total) return "repeating those that differ";
    if (!time_) left = spent / std::max<std::size_t>(played, 1) * (total - played);
    const auto seconds = std::max(std::chrono::ceil<std::chrono::seconds>(left), 0s);
    return fmt::format("{} {} left", time_ ? "at most" : "about", FormatDuration(seconds));
  }

  GateResult PlayScenarios() {
    std::set<std::pair<std::string, std::uint64_t>> first_runs;
    for (const Input& input : inputs_) first_runs.emplace(input.scenario.name, input.scenario.seed);
    const auto keeps = [&](const Scenario& scenario, std::uint64_t seed) {
      return !is_virtual_ || first_runs.contains({scenario.name, seed});
    };
    const KeepingTarget patched(patched_, choice_, keeps);
    const KeepingTarget base(base_, choice_, keeps);
    GatePlan plan = {.contenders = ContendersOf(patched, base),
                     .scenarios = inputs_.size(),
                     .required = Required(),
                     .least_pairs = arguments_.repeat.value_or(1)};
    if (time_) plan.deadline = End();
    if (chooses_scenarios_ && is_virtual_ && time_)
      plan.scenarios += std::min<std::size_t>(*time_ / kTimeForEachScenario, 100'000);
    plan.scenario_at = [&](std::size_t index) {
      return index < inputs_.size() ? inputs_[index].scenario : Generated(index - inputs_.size());
    };
    plan.on_progress = [&](std::size_t played) {
      heartbeat_.Say(
          fmt::format("{} of {} scenarios played, {}", played, plan.scenarios, TimeLeft(played, plan.scenarios)));
    };
    plan.on_proof = [](const GateCase& played) {
      spdlog::info("{} is {}: {}", played.scenario.name, kRulings[played.ruling], played.proved.front().gap.trait.what);
    };
    return RunGate(plan);
  }

  // By the scenario's name, or else if every one of its findings is.
  std::optional<std::string> AcceptanceOf(const GateCase& played) const {
    if (!IsADifference(played.ruling)) return std::nullopt;
    const Acceptance* acceptance = known_.AcceptanceOf(played.scenario.name);
    if (acceptance != nullptr) return acceptance->reason;
    for (const std::string& name : FindingNames(played)) {
      acceptance = known_.AcceptanceOf(name);
      if (acceptance == nullptr) return std::nullopt;
    }
    return acceptance == nullptr ? std::nullopt : std::optional(acceptance->reason);
  }

  // The gravest first. The generated scenarios in which nothing was proved are only counted.
  std::vector<GateEntry> EntriesOf(const GateResult& result) const {
    std::vector<GateEntry> entries;
    for (std::size_t i = 0; i < result.cases.size(); ++i) {
      const GateCase& played = result.cases[i];
      const bool is_listed =
          i < inputs_.size() ? played.ruling != Ruling::kNotPlayed : played.ruling < Ruling::kUnsettled;
      if (is_listed) entries.push_back({.played = &played, .accepted = AcceptanceOf(played)});
    }
    std::ranges::stable_sort(entries, {}, [](const GateEntry& entry) {
      const GateCase& played = *entry.played;
      if (!IsADifference(played.ruling)) return std::tuple(played.ruling, Aspect(), std::int64_t{0});
      return std::tuple(played.ruling, played.proved.front().gap.trait.aspect, WeightOf(played.scenario));
    });
    return entries;
  }

  // The lightest scenario of each of the first few kinds of difference, for as long as there is time.
  void Shrink(std::vector<GateEntry*>& entries, std::vector<DifferenceToShow>& showings) {
    constexpr std::size_t kMostShrunk = 3;
    std::set<std::string> kinds;
    for (std::size_t i = 0; i < entries.size() && kinds.size() < kMostShrunk && !Interrupted(); ++i) {
      // What is left is for the last check of a shrunk scenario, and for playing the runs that are shown.
      const GateDeadline deadline = time_ ? End() - *time_ / 40 : End();
      if (GateNow() >= deadline) return;
      if (entries[i]->accepted || !kinds.insert(showings[i].leaning.gap.trait.topic).second) continue;
      spdlog::info("shrinking {}{}", showings[i].scenario.name, time_ ? ", " + TimeLeft(0, 0) : "");
      std::optional<Scenario> small =
          ShrinkDifference(ContendersOf(patched_, base_), showings[i].scenario, showings[i].leaning, deadline);
      entries[i]->is_shrunk = small.has_value();
      if (small) showings[i].scenario = std::move(*small);
    }
  }

  void ShrinkAndShow(std::vector<GateEntry>& all) {
    std::vector<GateEntry*> entries;
    std::vector<DifferenceToShow> showings;
    for (GateEntry& entry : all) {
      if (!IsADifference(entry.played->ruling)) continue;
      entries.push_back(&entry);
      showings.push_back({entry.played->scenario, entry.played->proved.front()});
    }
    if (is_virtual_) Shrink(entries, showings);
    const auto always = [](const Scenario&, std::uint64_t) { return true; };
    const KeepingTarget patched(patched_, choice_, always);
    const KeepingTarget base(base_, choice_, always);
    std::vector<std::optional<ShownPair>> shown = ShowDifferences(ContendersOf(patched, base), showings);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries[i]->shown = std::move(shown[i]);
      if (const std::optional<ShownPair>& pair = entries[i]->shown; pair && out_)
        entries[i]->replay = WriteExample(*out_, pair->patched.scenario);
    }
  }

  // Returns the command that plays it on both binaries.
  std::string WriteExample(const OutFolder& out, const Scenario& scenario) const {
    const std::string file = out.Below("differences").WriteOnce(scenario.name, ".yaml", ScenarioText(scenario));
    std::string command = fmt::format("{} compare {} --scheduler {} --base {}{}{}", ShellWord(arguments_.program),
                                      ShellWord(file), ShellWord(arguments_.scheduler), ShellWord(arguments_.base),
                                      is_virtual_ ? "" : " --target live", choice_.options());
    for (const std::string& variable : arguments_.environment) command += " --env " + ShellWord(variable);
    return command;
  }

  const Arguments& arguments_;
  const GateDeadline began_ = GateNow();
  const BuildChoice choice_{arguments_};
  const bool is_virtual_ = BinaryTargetOf(arguments_) == TargetKind::kVirtual;
  const bool chooses_scenarios_ = arguments_.inputs.empty() && arguments_.generate == 0 && !arguments_.bundled;
  std::optional<Duration> time_ = GivenTime(arguments_.time);
  const std::vector<Input> inputs_;
  const KnownFindings known_;
  // It moves earlier results aside, so it comes after the inputs are read and before the players make their folders.
  const std::optional<OutFolder> out_;
  BinaryPlayer patched_;
  BinaryPlayer base_;
  std::optional<ScenarioPicker> picker_;
  std::uint64_t drawn_ = 0;
  Heartbeat heartbeat_;
};

}  // namespace

ExitStatus GateCommand(const Arguments& arguments) { return PatchGate(arguments).Run(); }

}  // namespace ykchaos
