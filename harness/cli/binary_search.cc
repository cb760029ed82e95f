#include "harness/cli/binary_search.h"

#include <chrono>
#include <limits>
#include <stdexcept>
#include <string>

#include <spdlog/spdlog.h>

#include "harness/cli/batch.h"
#include "harness/search/campaign/follow_up.h"

namespace ykchaos {
namespace {

// With --target virtual, --etcd and --kube-apiserver name the programs that findings are confirmed with.
TargetKind SearchedTarget(const Arguments& arguments) {
  return arguments.target == kTargets[TargetKind::kVirtual] ? TargetKind::kVirtual : BinaryTargetOf(arguments);
}

}  // namespace

BinarySearch::BinarySearch(const Arguments& arguments)
    : arguments_(arguments), binary_(arguments, SearchedTarget(arguments), arguments.scheduler, "") {
  // One run that never comes to rest must not hold up the whole campaign.
  constexpr Duration kOvertime = 100s;
  binary_.LimitOvertime(kOvertime);
  binary_.ReadItsLog();
  if (!arguments.base.empty()) base_.emplace(arguments, binary_.kind(), arguments.base, "").LimitOvertime(kOvertime);
  if (!arguments.corpus.empty()) folder_.emplace(arguments.corpus);
  if (binary_.kind() == TargetKind::kLive) return;
  try {
    live_.emplace(arguments, TargetKind::kLive, arguments.scheduler, "").LimitOvertime(kOvertime);
  } catch (const std::runtime_error& error) {
    if (!arguments.etcd.empty() || !arguments.api_server.empty()) throw;
    spdlog::info("new findings will not be confirmed on the live target: {}", error.what());
  }
}

// Live runs are so few that the simulator's findings are most of what such a campaign has.
Duration BinarySearch::TimeForSimulator(Duration whole) const {
  return whole * (binary_.kind() == TargetKind::kLive ? 15 : 2) / 100;
}

std::uint64_t BinarySearch::FreshScenarios(const CampaignPlan& plan) const {
  constexpr std::uint64_t kUsualLiveScenarios = 12;
  if (arguments_.fresh) return *arguments_.fresh;
  if (!plan.runs) return std::numeric_limits<std::uint64_t>::max();
  if (binary_.kind() == TargetKind::kLive) return kUsualLiveScenarios;
  return (*plan.runs + plan.shard.count - 1 - plan.shard.index) / plan.shard.count;
}

void BinarySearch::Play(Campaign& campaign, Deadline deadline) {
  Heartbeat heartbeat;
  BinaryCampaignOptions options = {.jobs = binary_.jobs(),
                                   .deadline = deadline,
                                   .fresh = FreshScenarios(campaign.plan),
                                   .repeat = arguments_.repeat,
                                   .on_progress = [&](const std::string& doing) { heartbeat.Say(doing); }};
  if (folder_) options.corpus = folder_->scenarios();
  if (live_) {
    options.live = &*live_;
    options.live_jobs = live_->jobs();
  }
  const std::optional<CoverageMap> coverage = binary_.MeasureCoverage();
  campaign.result.coverage = coverage.value_or(CoverageMap());
  grown_ = PlayCampaignOnBinary(campaign, binary_, options);
  if (base_) CompareWithBase(campaign, binary_, *base_, binary_.jobs());
  // An investigation takes some thirty runs, which is too many for the live target. `report` can do it there.
  constexpr Duration kTimeToInvestigate = 1min;
  if (binary_.kind() == TargetKind::kVirtual)
    InvestigateNewFindings(campaign, binary_.AsSubject(coverage), binary_.jobs(),
                           std::chrono::steady_clock::now() + kTimeToInvestigate);
}

void BinarySearch::KeepCorpus() const {
  if (folder_) folder_->Update(grown_.scenarios, grown_.replaced);
}

}  // namespace ykchaos
