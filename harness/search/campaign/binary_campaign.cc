#include "harness/search/campaign/binary_campaign.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "core/base/signals.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/binary_triage.h"
#include "harness/search/campaign/corpus.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/search.h"
#include "harness/search/generate/scenario_picker.h"

namespace ykchaos {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr std::uint64_t kMostTries = 3;
constexpr Duration kShortestShrink = 20s;
constexpr Duration kLongestConfirmation = 5min;

class BinaryCampaign {
 public:
  BinaryCampaign(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options)
      : campaign_(campaign),
        plan_(campaign.plan),
        result_(campaign.result),
        options_(options),
        is_live_(binary.kind() == TargetKind::kLive),
        binary_(binary, campaign, options.jobs, result_),
        triage_(plan_, binary_, result_),
        picker_(*plan_.model, plan_.build.AllFixes(), plan_.tree.get(), plan_.seed + plan_.shard.index) {}

  GrownCorpus Run() {
    PlayFindingsWithNoCure();
    ConfirmModelFindings(After(20));
    const std::size_t replayed = ReplayCorpus();
    if (plan_.tree == nullptr || plan_.tree->can_preempt) SearchInRounds();
    FinishSuspects();
    ConfirmModelFindings(options_.deadline);
    if (options_.live != nullptr) ConfirmLive(*options_.live);
    result_.interrupted = Interrupted();
    return {corpus_.Scenarios(), result_.interrupted ? 0 : replayed};
  }

 private:
  // The moment at which so much of the time is used up.
  Deadline After(int percent) const {
    return options_.deadline == Deadline::max() ? Deadline::max()
                                                : began_ + (options_.deadline - began_) / 100 * percent;
  }

  // All workers wait for the slowest at the end of a round, and the corpus steers only from one round to the next.
  std::size_t RoundSize() const { return is_live_ ? options_.jobs : std::max<std::size_t>(32, 8 * options_.jobs); }

  void Take(const BinaryRun& run) {
    if (const auto& version = run.recording.scheduler_version) campaign_.accepted.release = version->release;
    corpus_.Observe(run);
    triage_.Examine(run);
  }

  void Say(const char* doing) const {
    const std::vector<const Finding*> findings = result_.findings.InOrder();
    const auto is_new = [&](const Finding* finding) { return !IsKnown(finding->cause, campaign_.accepted); };
    options_.on_progress(fmt::format("{}: {} on the binary, {}", doing, Plural(result_.live_runs, "run"),
                                     Plural(std::ranges::count_if(findings, is_new), "new finding")));
  }

  // Such a finding may be a fault of the model alone, so it counts only as far as the binary bears it out.
  void PlayFindingsWithNoCure() {
    std::vector<Scenario> scenarios;
    Findings others;
    for (const Finding* finding : result_.findings.All()) {
      if (finding->cause.cure.empty()) {
        scenarios.push_back(finding->scenario);
      } else {
        others.Add(*finding);
      }
    }
    result_.findings = std::move(others);
    for (const BinaryRun& run : binary_.Play(scenarios.size(), [&](std::size_t index) { return scenarios[index]; })) {
      Take(run);
      if (run.trial.broken.empty())
        result_.drift.Add({run.scenario.name, "only the simulator breaks this rule", ScenarioText(run.scenario)});
    }
  }

  // Plays each finding until it shows, but three times at most; or else exactly `repeat` times.
  void Confirm(const BinaryRuns& on, std::vector<Finding*> findings, Confirmation Finding::* tally, Deadline deadline,
               const std::function<void(Finding&, const BinaryRun&)>& on_run) {
    for (std::uint64_t tries = 0; tries < options_.repeat.value_or(kMostTries); ++tries) {
      const auto scenario_at = [&](std::size_t index) {
        Scenario scenario = findings[index]->scenario;
        scenario.seed += tries;
        return scenario;
      };
      for (const BinaryRun& run : on.Play(findings.size(), scenario_at, deadline)) {
        Finding& finding = *findings[run.index];
        ++(finding.*tally).played;
        (finding.*tally).shown += run.trial.Breaks(finding.cause.rule) ? 1 : 0;
        on_run(finding, run);
      }
      if (!options_.repeat)
        std::erase_if(findings, [&](const Finding* finding) { return (finding->*tally).shown > 0; });
    }
  }

  void ConfirmModelFindings(Deadline deadline) {
    std::vector<Finding*> findings;
    for (const Finding* finding : result_.findings.InOrder()) {
      const Scenario& scenario = finding->scenario;
      if (!finding->cause.only_live && finding->confirmation.played == 0 &&
          Try(*plan_.model, scenario, scenario.seed, plan_.build.AllFixes()).length <= kLongestConfirmation)
        findings.push_back(&result_.findings.Edit(finding->cause));
    }
    // Nights and shards go through them in different orders, in case time runs out.
    std::ranges::sort(findings, {}, [&](const Finding* finding) {
      return Combine(plan_.seed + plan_.shard.index, HashName(finding->scenario.name));
    });
    Confirm(binary_, findings, &Finding::confirmation, deadline, [&](Finding& finding, const BinaryRun& run) {
      corpus_.Observe(run);
      if (!run.trial.Breaks(finding.cause.rule) || !finding.recording.empty()) return;
      finding.recording = binary_.Stored(run, finding.cause);
      triage_.NoteConfirmed(finding.cause, run);
    });
    for (const Finding* finding : findings) {
      if (finding->confirmation.played == 0 || finding->confirmation.shown > 0) continue;
      result_.drift.Add(
          {finding->scenario.name,
           fmt::format("the simulator breaks {} on {} of {} seeds, and the binary in none of {}; has it a "
                       "fix that is not declared?",
                       kRules[finding->cause.rule], finding->failing_seeds, kSteadySeeds,
                       Plural(finding->confirmation.played, "run")),
           ScenarioText(finding->scenario)});
    }
  }

  // Returns how many it has played.
  std::size_t ReplayCorpus() {
    const std::vector<Scenario>& scenarios = options_.corpus;
    std::size_t played = 0;
    while (played < scenarios.size() && !HasPassed(After(35)) && !Interrupted()) {
      const std::size_t count = std::min(RoundSize(), scenarios.size() - played);
      const auto scenario_at = [&](std::size_t index) {
        Scenario scenario = scenarios[played + index];
        scenario.require.clear();
        scenario.expect.clear();
        scenario.outcome = {};
        return scenario;
      };
      const std::vector<BinaryRun> runs = binary_.Play(count, scenario_at);
      for (const BinaryRun& run : runs) Take(run);
      // A binary that does not start must not cost the user a corpus.
      if (runs.empty()) break;
      played += count;
      Say("playing the corpus");
    }
    return played;
  }

  // Half the scenarios vary one of the corpus. A few of those may meet known defects, for the code behind them.
  void PlayRound(std::uint64_t first, std::size_t count, Deadline deadline) {
    const auto seed_at = [&](std::size_t index) {
      return SeedOfRun(~plan_.seed, (first + index) * plan_.shard.count + plan_.shard.index);
    };
    std::vector<std::shared_ptr<const Scenario>> parents(count);
    for (std::size_t index = 0; index < count; ++index) {
      const Draws draws(seed_at(index));
      if (!is_live_ && draws.At("hunt.varies").Chance(0.5)) parents[index] = corpus_.Choose(draws.At("hunt.parent"));
    }
    const auto scenario_at = [&](std::size_t index) {
      const std::uint64_t seed = seed_at(index);
      const bool must_be_quiet = Draws(seed).At("hunt.quiet").Chance(0.8);
      std::optional<Scenario> child;
      if (parents[index] != nullptr) child = picker_.Vary(*parents[index], seed, must_be_quiet);
      return child ? std::move(*child) : picker_.Pick(seed);
    };
    for (const BinaryRun& run : binary_.Play(count, scenario_at, deadline)) {
      ++result_.fresh_live_scenarios;
      result_.fresh_preempting = result_.fresh_preempting.value_or(0) + (run.trial.marked_victims ? 1 : 0);
      picker_.Note(run.scenario);
      Take(run);
    }
  }

  // Once there is something new, time is set aside to shrink the rest and to confirm it live.
  Deadline EndOfSearch() const {
    if (is_live_ && triage_.HasLikelySuspects()) return After(60);
    if (options_.live != nullptr && options_.deadline != Deadline::max() && !NewOnBinary().empty())
      return std::max(After(80), options_.deadline - 90s);
    return After(triage_.HasLikelySuspects() ? 90 : 99);
  }

  void SearchInRounds() {
    for (std::uint64_t played = 0; played < options_.fresh && !HasPassed(EndOfSearch()) && !Interrupted();) {
      const std::size_t count = std::min<std::uint64_t>(RoundSize(), options_.fresh - played);
      PlayRound(played, count, EndOfSearch());
      played += count;
      Say("searching");
      if (result_.doubts.count == result_.live_runs) return;
      while (MayShrinkNow()) PursueSuspect();
    }
  }

  // Shrinking gets a third of the time at most, and a tenth for unlikely suspects. Without a deadline it waits for the
  // end, so that the clock does not change what is played.
  bool MayShrinkNow() const {
    if (is_live_ || options_.deadline == Deadline::max() || !triage_.HasSuspects() || Interrupted()) return false;
    if (triage_.HasLikelySuspects()) return 3 * shrinking_ < SteadyClock::now() - began_;
    return 10 * (shrinking_ + kShortestShrink) < SteadyClock::now() - began_ && !HasPassed(After(90));
  }

  void PursueSuspect() {
    const SteadyClock::time_point start = SteadyClock::now();
    const Duration least = is_live_ ? 2min : kShortestShrink;
    const auto allowed =
        std::clamp<SteadyClock::duration>((options_.deadline - start) / (is_live_ ? 2 : 4), least, 5 * least);
    // Far beyond the deadline a failure is reported as it was found.
    triage_.PursueSuspect(Interrupted() || start - 3 * least > options_.deadline ? start : start + allowed);
    shrinking_ += SteadyClock::now() - start;
    Say("shrinking");
  }

  void FinishSuspects() {
    while (true) {
      if (!triage_.HasLikelySuspects() || HasPassed(options_.deadline) || Interrupted()) triage_.DropUnlikelySuspects();
      if (!triage_.HasSuspects()) return;
      PursueSuspect();
    }
  }

  std::vector<Finding*> NewOnBinary() const {
    std::vector<Finding*> findings;
    for (const Finding* finding : result_.findings.InOrder()) {
      if (finding->cause.only_live && !IsKnown(finding->cause, campaign_.accepted))
        findings.push_back(&result_.findings.Edit(finding->cause));
    }
    return findings;
  }

  void ConfirmLive(const Target& live) {
    CampaignResult counts;
    const Deadline deadline = std::max(options_.deadline, SteadyClock::now() + kLongestConfirmation);
    Confirm(BinaryRuns(live, campaign_, options_.live_jobs, counts), NewOnBinary(), &Finding::live, deadline,
            [&](Finding& /*finding*/, const BinaryRun& /*run*/) { Say("confirming on the live target"); });
    result_.doubts.Add(counts.doubts);
    result_.own_faults.Add(counts.own_faults);
  }

  Campaign& campaign_;
  const CampaignPlan& plan_;
  CampaignResult& result_;
  const BinaryCampaignOptions& options_;
  bool is_live_;
  SteadyClock::time_point began_ = SteadyClock::now();
  SteadyClock::duration shrinking_{};
  BinaryRuns binary_;
  BinaryTriage triage_;
  ScenarioPicker picker_;
  Corpus corpus_;
};

}  // namespace

GrownCorpus PlayCampaignOnBinary(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options) {
  return BinaryCampaign(campaign, binary, options).Run();
}

}  // namespace ykchaos
