#include "harness/search/campaign/binary_runs.h"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/recording/recording_file.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/signs.h"

namespace ykchaos {

// The first line of the reply has what a recording file does not keep: the blocks and the defects.
std::string BinaryRuns::PlayInWorker(Scenario scenario) const {
  if (!target_.CanPlay(scenario)) return "";
  scenario.profile = build_.profile;
  scenario.fixes = build_.fixes;
  const Recording recording = target_.Play(scenario, scenario.seed, build_.AllFixes());
  if (Interrupted()) return "";
  std::map<Rule, std::string> defects;
  for (const Rule rule : TrialOf(recording).broken)
    defects[rule] = DefectBySign(recording, rule, known_, build_.AllFixes());
  return nlohmann::json::array({BlocksToText(recording.blocks), defects}).dump() + "\n" +
         RecordingToJson(scenario, {scenario.seed, target_.kind(), build_}, recording);
}

std::vector<BinaryRun> BinaryRuns::Play(std::size_t count, const std::function<Scenario(std::size_t)>& scenario_at,
                                        Deadline deadline) const {
  std::vector<BinaryRun> runs;
  Work work = {.pieces = count};
  work.wants_more = [&](std::size_t /*index*/) { return !HasPassed(deadline); };
  work.produce = [&](std::size_t index) { return PlayInWorker(scenario_at(index)); };
  work.retries_after_death = [&](std::uint64_t /*step*/) {
    result_.own_faults.Add({"worker", "a worker process died while it played a scenario on the binary"});
    return false;
  };
  work.consume = [&](std::size_t index, const std::string& reply) {
    if (reply.empty()) return;
    const std::size_t line_end = reply.find('\n');
    StoredRun stored = RecordingFromJson(reply.substr(line_end + 1), "a worker's result");
    BinaryRun run = {index, std::move(stored.scenario), std::move(stored.recording)};
    const nlohmann::json extras = nlohmann::json::parse(reply.substr(0, line_end));
    run.recording.blocks = BlocksFromText(extras[0].get<std::string>());
    extras[1].get_to(run.defects);
    run.trial = TrialOf(run.recording);
    ++result_.live_runs;
    AddBlocks(result_.reached, run.recording.blocks);
    const std::string& doubt = run.recording.doubt;
    if (doubt.empty() && (!run.trial.ran_out_of_time || !run.trial.broken.empty())) {
      runs.push_back(std::move(run));
    } else {
      result_.doubts.Add(
          {run.scenario.name, doubt.empty() ? "it never came to rest" : doubt, ScenarioText(run.scenario)});
    }
  };
  if (!HasPassed(deadline)) RunInWorkers(work, jobs_);
  return runs;
}

std::string BinaryRuns::Stored(const BinaryRun& run, const Cause& cause) const {
  Scenario named = run.scenario;
  named.name = cause.Name();
  return RecordingToJson(named, {named.seed, target_.kind(), build_}, run.recording);
}

}  // namespace ykchaos
