#include "harness/search/campaign/search.h"

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/triage.h"
#include "harness/search/generate/guided_generator.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kRunsPerAudit = 100;

class BlockSearch {
 public:
  explicit BlockSearch(const CampaignPlan& plan)
      : plan_(plan),
        fixes_(plan.build.AllFixes()),
        generator_(plan.tree.get()),
        triage_(*plan.model, plan.build, plan.tree != nullptr) {}

  void PlayRun(std::uint64_t run, bool is_fatal) {
    NoteWorkerStep(run);
    Scenario scenario = generator_.Next(SeedOfRun(plan_.seed, run));
    scenario.profile = plan_.build.profile;
    scenario.fixes = plan_.build.fixes;
    ++result.runs;
    try {
      if (is_fatal) throw std::logic_error("the worker process died, twice");
      Judge(scenario, run);
    } catch (const std::logic_error& error) {
      result.own_faults.Add(IncidentOf(scenario, error.what()));
    }
  }

  CampaignResult result;

 private:
  static Incident IncidentOf(const Scenario& scenario, std::string_view what) {
    return {scenario.name, fmt::format("seed {}: {}", scenario.seed, what), ScenarioText(scenario)};
  }

  void Judge(const Scenario& scenario, std::uint64_t run) {
    const Recording recording = plan_.model->Play(scenario, scenario.seed, fixes_);
    if (run % kRunsPerAudit == 0) {
      ++result.audited;
      if (plan_.model->Play(scenario, scenario.seed, fixes_).history.Digest() != recording.history.Digest()) {
        throw std::logic_error("a second run gave another history");
      }
    }
    const Trial trial = TrialOf(recording);
    generator_.Observe(scenario, trial);
    for (std::size_t probe = 0; probe < kProbeTable.size(); ++probe)
      result.probes[probe] += trial.probes.Has(kProbeTable[probe].id) ? 1 : 0;
    result.preempting += trial.marked_victims ? 1 : 0;
    if (trial.ran_out_of_time) result.restless.Add(IncidentOf(scenario, "it never came to rest"));
    if (trial.broken.empty()) return;
    ++result.failing;
    if (std::optional<Finding> finding = triage_.Examine(scenario, trial)) {
      finding->first_run = run + 1;
      result.findings.Add(std::move(*finding));
    }
  }

  const CampaignPlan& plan_;
  FixSet fixes_;
  GuidedGenerator generator_;
  Triage triage_;
};

}  // namespace

CampaignResult SearchBlock(const CampaignPlan& plan, const SearchOptions& options, std::uint64_t block,
                           const std::set<std::uint64_t>& fatal_runs) {
  BlockSearch search(plan);
  const std::uint64_t end = std::min((block + 1) * plan.runs_per_block, plan.runs.value_or(kNotInTheSearch));
  for (std::uint64_t run = block * plan.runs_per_block; run < end && !Interrupted() && !HasPassed(options.deadline);
       ++run) {
    search.PlayRun(run, fatal_runs.contains(run));
  }
  return std::move(search.result);
}

CampaignResult Search(const CampaignPlan& plan, const SearchOptions& options) {
  const std::uint64_t blocks = (plan.runs.value_or(kNotInTheSearch) + plan.runs_per_block - 1) / plan.runs_per_block;
  if (plan.tree != nullptr && !plan.tree->can_preempt) return {};
  CampaignResult result;
  std::map<std::uint64_t, int> deaths;
  std::set<std::uint64_t> fatal_runs;
  Work work = {.pieces = (blocks + plan.shard.count - 1 - plan.shard.index) / plan.shard.count,
               .finishes_on_interrupt = true};
  work.wants_more = [&](std::size_t /*piece*/) { return !HasPassed(options.deadline); };
  work.produce = [&](std::size_t piece) {
    return ResultToJson(SearchBlock(plan, options, piece * plan.shard.count + plan.shard.index, fatal_runs));
  };
  work.consume = [&](std::size_t /*piece*/, const std::string& json) {
    result.Add(ResultFromJson(json));
    options.on_progress(result);
  };
  work.retries_after_death = [&](std::uint64_t run) {
    // The first death may have come from outside, such as from the kernel when memory ran out.
    if (++deaths[run] > 1) fatal_runs.insert(run);
    if (deaths[run] <= 2) return true;
    result.own_faults.Add(
        {fmt::format("explored-{}", SeedOfRun(plan.seed, run)),
         fmt::format("seed {}: the worker process dies as it generates the scenario", SeedOfRun(plan.seed, run))});
    return false;
  };
  RunInWorkers(work, options.jobs);
  result.interrupted = Interrupted();
  return result;
}

}  // namespace ykchaos
