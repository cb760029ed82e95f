#include "harness/cli/binary_player.h"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/workers.h"
#include "harness/coverage/go_cover_files.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/search/generate/generator.h"
#include "harness/search/generate/guided_generator.h"
#include "harness/sim/simulate.h"
#include "harness/sim/simulator.h"
#include "harness/virtual/virtual.h"

namespace ykchaos {
namespace {

// A virtual run keeps one core busy. Live runs mostly wait, so several fit on one core, as far as memory goes.
std::size_t UsualJobs(TargetKind target) {
  constexpr std::size_t kLiveRunsPerCore = 6;
  constexpr std::size_t kBytesPerLiveRun = std::size_t{1} << 30;
  if (target == TargetKind::kVirtual) return Cores();
  const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::max<std::size_t>(std::min(kLiveRunsPerCore * Cores(), memory / kBytesPerLiveRun), 1);
}

}  // namespace

BinaryPlayer::BinaryPlayer(const Arguments& arguments, TargetKind target, const std::string& scheduler,
                           const std::string& out)
    : kind_(target), jobs_(arguments.jobs.value_or(UsualJobs(target))) {
  if (scheduler.empty()) throw BadValue("give the YuniKorn binary to run with --scheduler PATH");
  for (const std::string& variable : arguments.environment) {
    if (variable.find('=') == std::string::npos) throw BadValue(fmt::format("--env {}: write NAME=VALUE", variable));
    if (variable.starts_with("KUBECONFIG=") || variable.starts_with("NAMESPACE=") ||
        variable.starts_with("KUBERNETES_SERVICE_")) {
      throw BadValue(fmt::format("--env {}: ykchaos itself tells the scheduler where its cluster is", variable));
    }
  }
  options_ = {.scheduler = FindScheduler(scheduler), .environment = arguments.environment, .keeps_files = !out.empty()};
  if (target == TargetKind::kVirtual) {
    PrepareVirtualRuns();
  } else {
    control_plane_ = ControlPlanePrograms::Find(arguments.etcd, arguments.api_server);
    PrepareLiveRuns();
  }
  if (!out.empty()) out_ = OutFolder::AsItIs(out);
}

bool BinaryPlayer::CanPlay(const Scenario& scenario) const {
  try {
    RequirePlayableOnBinary(scenario);
    RequireKnownToRelease(scenario, options_.scheduler);
    return true;
  } catch (const BadValue&) {
    return false;
  }
}

BinaryRecording BinaryPlayer::Record(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options) const {
  try {
    return kind_ == TargetKind::kVirtual ? PlayVirtual(scenario, seed, options)
                                         : PlayLive(scenario, seed, options, control_plane_);
  } catch (const std::runtime_error& error) {
    History history = {
        .roster = scenario.MakeRoster(), .events = {{EventKind::kConfigWritten}}, .configs = {scenario.queues}};
    ClusterState cluster(history.roster.nodes().size());
    return {{std::move(history), {.cluster = std::move(cluster)}, Ending::kOutOfTime, {}, error.what()}};
  }
}

Recording BinaryPlayer::Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const {
  BinaryOptions options = options_;
  if (overtime_) options.time_limit = Simulate(scenario, {seed, fixes}).snapshot.at + *overtime_;
  return Record(scenario, seed, options).recording;
}

Recording BinaryPlayer::PlayAndKeep(const Scenario& scenario, const RunLabel& label, std::string* kept_in) const {
  BinaryRecording played = Record(scenario, label.seed, options_);
  // A run that never began has no log, and nothing else to keep.
  const std::string folder = out_ && !played.recording.log.text.empty() ? out_->Keep(scenario, label, played) : "";
  if (kept_in != nullptr) *kept_in = folder;
  return std::move(played.recording);
}

std::optional<CoverageMap> BinaryPlayer::MeasureCoverage() {
  if (kind_ != TargetKind::kVirtual) return std::nullopt;
  BinaryOptions options = options_;
  options.keeps_files = options.measures_coverage = true;
  const Scenario empty =
      ParseScenario("{queues: {partitions: [{name: default, queues: [{name: root}]}]}, nodes: [], steps: []}");
  const std::string meta = Record(empty, 1, options).cover_meta;
  if (meta.empty()) return std::nullopt;
  options_.measures_coverage = true;
  return ReadCoverMeta(meta);
}

Subject BinaryPlayer::AsSubject(const std::optional<CoverageMap>& coverage) {
  ReadItsLog();
  return {*this, {}, coverage ? &*coverage : nullptr};
}

RunResult BinaryPlayer::PlayAndJudge(const Scenario& scenario, const RunLabel& label) const {
  std::string folder;
  RunResult result = ConcludeInFull(scenario, label, PlayAndKeep(scenario, label, &folder));
  result.kept_in = folder;
  return result;
}

TargetKind BinaryTargetOf(const Arguments& arguments, TargetKind usual) {
  const bool names_control_plane = !arguments.etcd.empty() || !arguments.api_server.empty();
  const TargetKind implied = names_control_plane ? TargetKind::kLive : usual;
  const TargetKind target = arguments.target.empty() ? implied : kTargets.Parse(arguments.target);
  if (target == TargetKind::kSim) throw BadValue("--target sim: this plays a real binary, so say virtual or live");
  if (target != implied && names_control_plane) throw BadValue("--etcd and --kube-apiserver are for --target live");
  return target;
}

std::vector<Input> LoadBinaryInputs(const Arguments& arguments, const BuildChoice& choice) {
  std::vector<Input> inputs;
  if (arguments.bundled || (arguments.inputs.empty() && arguments.generate == 0)) inputs = LoadInputs({});
  const std::size_t first_named = inputs.size();
  if (!arguments.inputs.empty()) std::ranges::move(LoadInputs(arguments.inputs), std::back_inserter(inputs));
  const std::size_t first_generated = inputs.size();
  if (arguments.guided) {
    for (const Scenario& scenario : SampleGuidedScenarios(kSimulator, arguments.seed.value_or(1), arguments.generate))
      inputs.push_back({scenario, scenario.name});
  }
  for (std::size_t i = 0; i < arguments.generate && !arguments.guided; ++i) {
    const Scenario scenario = GenerateScenario(arguments.seed.value_or(1) + i);
    inputs.push_back({scenario, scenario.name});
  }
  std::size_t seen = 0;
  std::erase_if(inputs, [&](const Input& input) {
    const std::size_t position = seen++;
    const bool is_named = position >= first_named && position < first_generated;
    try {
      RequirePlayableOnBinary(input.scenario);
      for (const std::string& binary : {arguments.scheduler, arguments.base})
        RequireKnownToRelease(input.scenario, binary);
      const FixSet undeclared = choice.Undeclared(input.scenario);
      if (undeclared.empty()) return false;
      throw BadValue(fmt::format("it is written for a scheduler with {}; if the binary has that, say so with --fix",
                                 JoinSome(undeclared.Names(), 3)));
    } catch (const BadValue& error) {
      if (is_named)
        throw InputError({input.argument}, fmt::format("cannot be played on a real binary: {}", error.what()));
      spdlog::info("skipping {}: {}", input.argument, error.what());
      return true;
    }
  });
  return inputs;
}

}  // namespace ykchaos
