#include "harness/search/campaign/live_campaign.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/operator_report.h"

namespace ykchaos {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kMostShrinkRounds = 6;
constexpr std::size_t kLeastShrinkWidth = 8;
constexpr Duration kLongestConfirmation = 5min;

class LiveCampaign {
 public:
  LiveCampaign(Campaign& campaign, const LiveCampaignOptions& options)
      : campaign_(campaign), result_(campaign.result), options_(options) {}

  void Run() {
    ConfirmFindings();
    PlayFreshScenarios();
    for (int round = 0; round < kMostShrinkRounds && !Interrupted() && (round == 0 || !HasPassed(options_.deadline));
         ++round)
      ShrinkOnce();
    result_.interrupted = Interrupted();
  }

 private:
  bool HasUsedUp(int percent) const {
    return options_.deadline != Deadline::max() && HasPassed(began_ + (options_.deadline - began_) / 100 * percent);
  }

  // A piece gives its confirmation, if it has one, on a first line, and then what else came of its runs.
  void Spread(const char* doing, Work work, const std::function<Confirmation(LiveCheck&, std::size_t)>& piece,
              const std::function<void(std::size_t, Confirmation)>& on_confirmation = {}) {
    work.finishes_on_interrupt = true;
    work.in_order = false;
    work.retries_after_death = [&](std::uint64_t index) {
      result_.own_faults.Add({doing, fmt::format("a worker process died while {}, at number {}", doing, index + 1)});
      return false;
    };
    work.produce = [&](std::size_t index) {
      NoteWorkerStep(index);
      CampaignResult part;
      LiveCheck check(campaign_.plan, options_.play, part);
      const Confirmation confirmation = piece(check, index);
      return fmt::format("{} {}\n{}", confirmation.shown, confirmation.played, ResultToJson(part));
    };
    work.consume = [&](std::size_t index, const std::string& text) {
      Confirmation confirmation;
      std::istringstream(text) >> confirmation.shown >> confirmation.played;
      if (on_confirmation) on_confirmation(index, confirmation);
      result_.Add(ResultFromJson(text.substr(text.find('\n'))));
      options_.on_progress(fmt::format("{}: {} on the binary so far", doing, Plural(result_.live_runs, "run")));
    };
    RunInWorkers(work, options_.jobs);
  }

  void ConfirmFindings() {
    std::vector<Finding> findings;
    for (const Finding* finding : result_.findings.InOrder()) {
      const Time length =
          Simulate(finding->scenario, {finding->scenario.seed, campaign_.plan.build.AllFixes()}).snapshot.at;
      if (!finding->cause.only_live && options_.is_playable(finding->scenario) && length <= kLongestConfirmation)
        findings.push_back(*finding);
    }
    // New ones first. Nights and shards go through the known ones in different orders, in case time runs out.
    std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
      const bool is_known = IsKnown(finding.cause, campaign_.accepted);
      return is_known ? Combine(campaign_.plan.seed + campaign_.plan.shard.index, HashName(finding.scenario.name)) | 1U
                      : 0;
    });
    Spread(
        "confirming findings",
        {.pieces = findings.size(),
         .wants_more =
             [&](std::size_t index) {
               return !HasUsedUp(IsKnown(findings[index].cause, campaign_.accepted) ? 20 : 70);
             }},
        [&](LiveCheck& check, std::size_t index) { return check.Confirm(findings[index], options_.repeat); },
        [&](std::size_t index, Confirmation confirmation) {
          result_.findings.Confirm(findings[index].cause, confirmation);
        });
  }

  std::vector<const Finding*> OnlyLive() const {
    std::vector<const Finding*> findings = result_.findings.InOrder();
    std::erase_if(findings, [](const Finding* finding) { return !finding->cause.only_live; });
    return findings;
  }

  void PlayFreshScenarios() {
    const CampaignPlan& plan = campaign_.plan;
    if (plan.tree != nullptr && !CanEverPreempt(*plan.tree)) return;
    // What has been found needs time to be shrunk.
    const auto wants_more = [&](std::size_t /*index*/) { return !HasUsedUp(OnlyLive().empty() ? 100 : 60); };
    Spread("playing fresh scenarios", {.pieces = options_.fresh, .wants_more = wants_more},
           [&](LiveCheck& check, std::size_t index) {
             const std::optional<Scenario> scenario =
                 FreshScenario(plan, index * plan.shard.count + plan.shard.index, options_.is_playable);
             if (scenario) check.PlayFresh(*scenario);
             return Confirmation();
           });
  }

  // Plays many smaller scenarios side by side. The findings keep the smallest that still fails.
  void ShrinkOnce() {
    const std::vector<const Finding*> findings = OnlyLive();
    std::vector<std::pair<Scenario, Rule>> candidates;
    for (const Finding* finding : findings) {
      const Rule rule = finding->cause.rule;
      const std::size_t enough = candidates.size() + std::max(options_.jobs / findings.size(), kLeastShrinkWidth);
      for (Scenario& smaller : LiveShrinks(campaign_.plan, finding->scenario, rule)) {
        if (candidates.size() == enough) break;
        if (!tried_.insert(ScenarioText(smaller)).second || !options_.is_playable(smaller)) continue;
        if (SeedsThatBreak(smaller, campaign_.plan.build.AllFixes(), rule, campaign_.plan.prediction_seeds).empty())
          candidates.emplace_back(std::move(smaller), rule);
      }
    }
    Spread("shrinking on the binary", {.pieces = candidates.size()}, [&](LiveCheck& check, std::size_t index) {
      check.TrySmaller(candidates[index].first, candidates[index].second);
      return Confirmation();
    });
  }

  Campaign& campaign_;
  CampaignResult& result_;
  const LiveCampaignOptions& options_;
  Clock::time_point began_ = Clock::now();
  std::set<std::string> tried_;
};

}  // namespace

void PlayCampaignLive(Campaign& campaign, const LiveCampaignOptions& options) { LiveCampaign(campaign, options).Run(); }

}  // namespace ykchaos
