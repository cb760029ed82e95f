#include "harness/search/campaign/binary_campaign.h"

#include <algorithm>
#include <chrono>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/draws.h"
#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/known_findings.h"

namespace ykchaos {
namespace {

using SteadyClock = std::chrono::steady_clock;

// The time that a finding gets for being shrunk, however little or much the campaign has left.
constexpr Duration kShortestShrink = 2min;
constexpr Duration kLongestShrink = 10min;
constexpr Duration kLongestConfirmation = 5min;

class BinaryCampaign {
 public:
  BinaryCampaign(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options)
      : campaign_(campaign), result_(campaign.result), binary_(binary), options_(options) {}

  void Run() {
    ConfirmFindings();
    PlayFreshScenarios();
    ShrinkFindings();
    result_.interrupted = Interrupted();
  }

 private:
  bool HasUsedUp(int percent) const {
    return options_.deadline != Deadline::max() && HasPassed(began_ + (options_.deadline - began_) / 100 * percent);
  }

  // A worker's reply has the confirmation, if there is one, on its first line. The other results of its runs follow.
  void Spread(const char* doing, Work work, const std::function<Confirmation(BinaryCheck&, std::size_t)>& piece,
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
      BinaryCheck check(campaign_.plan, binary_, part);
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
          campaign_.plan.model->Play(finding->scenario, finding->scenario.seed, campaign_.plan.build.AllFixes())
              .snapshot.at;
      if (!finding->cause.only_live && binary_.CanPlay(finding->scenario) && length <= kLongestConfirmation)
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
        [&](BinaryCheck& check, std::size_t index) { return check.Confirm(findings[index], options_.repeat); },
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
    if (plan.tree != nullptr && !plan.tree->can_preempt) return;
    // What has been found needs time to be shrunk.
    const auto wants_more = [&](std::size_t /*index*/) { return !HasUsedUp(OnlyLive().empty() ? 100 : 60); };
    Spread("playing fresh scenarios", {.pieces = options_.fresh, .wants_more = wants_more},
           [&](BinaryCheck& check, std::size_t index) {
             const std::optional<Scenario> scenario =
                 FreshScenario(plan, index * plan.shard.count + plan.shard.index, binary_);
             if (scenario) check.PlayFresh(*scenario);
             return Confirmation();
           });
  }

  void ShrinkFindings() {
    std::vector<Finding> findings;
    for (const Finding* finding : OnlyLive()) findings.push_back(*finding);
    for (std::size_t done = 0; done < findings.size() && !Interrupted(); ++done) {
      options_.on_progress("shrinking " + findings[done].scenario.name + " on the binary");
      const SteadyClock::duration share =
          (options_.deadline - SteadyClock::now()) / static_cast<int>(findings.size() - done);
      BinaryCheck(campaign_.plan, binary_, result_)
          .Shrink(findings[done], options_.jobs,
                  SteadyClock::now() + std::clamp<SteadyClock::duration>(share, kShortestShrink, kLongestShrink));
    }
  }

  Campaign& campaign_;
  CampaignResult& result_;
  const Target& binary_;
  const BinaryCampaignOptions& options_;
  SteadyClock::time_point began_ = SteadyClock::now();
};

}  // namespace

void PlayCampaignOnBinary(Campaign& campaign, const Target& binary, const BinaryCampaignOptions& options) {
  BinaryCampaign(campaign, binary, options).Run();
}

}  // namespace ykchaos
