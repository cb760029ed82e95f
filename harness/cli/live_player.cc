#include "harness/cli/live_player.h"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/workers.h"
#include "harness/search/generate/generator.h"

namespace ykchaos {

LivePlayer::LivePlayer(const Arguments& arguments, const std::string& scheduler, const std::string& out) {
  if (scheduler.empty()) throw BadValue("give the YuniKorn binary to run with --scheduler PATH");
  for (const std::string& variable : arguments.environment) {
    if (variable.find('=') == std::string::npos) throw BadValue(fmt::format("--env {}: write NAME=VALUE", variable));
    if (variable.starts_with("KUBECONFIG=") || variable.starts_with("NAMESPACE=") ||
        variable.starts_with("KUBERNETES_SERVICE_")) {
      throw BadValue(fmt::format("--env {}: ykchaos itself tells the scheduler where its cluster is", variable));
    }
  }
  options_ = {LivePrograms::Find(scheduler, arguments.etcd, arguments.api_server), arguments.environment};
  PrepareLiveRuns();
  if (!out.empty()) out_ = OutFolder::AsItIs(out);
}

Recording LivePlayer::Play(const Scenario& scenario, const RunLabel& label, std::string* kept_in) const {
  std::optional<LiveRecording> live;
  try {
    live = PlayLive(scenario, label.seed, options_);
  } catch (const std::runtime_error& error) {
    History history = {
        .roster = scenario.MakeRoster(), .events = {{EventKind::kConfigWritten}}, .configs = {scenario.queues}};
    ClusterState cluster(history.roster.nodes().size());
    return {std::move(history), {.cluster = std::move(cluster)}, Ending::kOutOfTime, {}, error.what()};
  }
  const std::string folder = out_ ? out_->Keep(scenario, label, *live) : "";
  if (kept_in != nullptr) *kept_in = folder;
  return std::move(live->recording);
}

RunResult LivePlayer::PlayAndJudge(const Scenario& scenario, const RunLabel& label) const {
  std::string folder;
  RunResult result = ConcludeInFull(scenario, label, Play(scenario, label, &folder));
  result.kept_in = folder;
  return result;
}

std::size_t LiveJobs(const Arguments& arguments) {
  constexpr std::size_t kRunsPerCore = 6;
  constexpr std::size_t kBytesPerRun = std::size_t{1} << 30;
  const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return arguments.jobs.value_or(std::max<std::size_t>(std::min(kRunsPerCore * Cores(), memory / kBytesPerRun), 1));
}

std::vector<Input> LoadLiveInputs(const Arguments& arguments, const BuildChoice& choice) {
  std::vector<Input> inputs;
  if (arguments.bundled || (arguments.inputs.empty() && arguments.generate == 0)) inputs = LoadInputs({});
  const std::size_t unnamed = inputs.size();
  if (!arguments.inputs.empty()) std::ranges::move(LoadInputs(arguments.inputs), std::back_inserter(inputs));
  std::size_t seen = 0;
  std::erase_if(inputs, [&](const Input& input) {
    const bool is_named = ++seen > unnamed;
    try {
      RequirePlayableLive(input.scenario);
      const FixSet undeclared = choice.Undeclared(input.scenario);
      if (undeclared.empty()) return false;
      throw BadValue(fmt::format("it is written for a scheduler with {}; if the binary has that, say so with --fix",
                                 JoinSome(undeclared.Names(), 3)));
    } catch (const BadValue& error) {
      if (is_named) throw InputError({input.argument}, fmt::format("cannot be played live: {}", error.what()));
      spdlog::info("skipping {}: {}", input.argument, error.what());
      return true;
    }
  });
  for (std::size_t i = 0; i < arguments.generate; ++i) {
    const Scenario scenario = GenerateScenario(arguments.seed.value_or(1) + i);
    inputs.push_back({scenario, scenario.name});
  }
  return inputs;
}

}  // namespace ykchaos
