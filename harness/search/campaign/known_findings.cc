#include "harness/search/campaign/known_findings.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {

std::vector<const Defect*> DefectsBehind(const Cause& cause, const KnownFindings& known) {
  std::vector<const Defect*> defects;
  for (const Fix fix : cause.cure.Members()) defects.push_back(known.DefectCalled(kFixes[fix]));
  if (cause.cure.empty())
    defects.push_back(cause.defect.empty() ? known.DefectFoundAs(cause.Name()) : known.DefectCalled(cause.defect));
  std::erase(defects, nullptr);
  return defects;
}

bool IsKnown(const Cause& cause, const KnownFindings& known) {
  const std::vector<const Defect*> defects = DefectsBehind(cause, known);
  const auto has_come_back = [&](const Defect* defect) { return cause.only_live && defect->IsFixedBy(known.release); };
  return known.AcceptanceOf(cause.Name()) != nullptr ||
         (!defects.empty() && std::ranges::none_of(defects, has_come_back));
}

Standing StandingOf(const Finding& finding, const KnownFindings& known) {
  if (const Acceptance* entry = known.AcceptanceOf(finding.cause.Name()); entry != nullptr && entry->cure.empty())
    return Standing::kAccepted;
  const bool base_lacks_it = finding.on_base.played > 0 && finding.on_base.shown == 0;
  if (IsKnown(finding.cause, known)) return base_lacks_it ? Standing::kBack : Standing::kKnown;
  if (finding.on_base.shown > 0) return Standing::kInBase;
  return DefectsBehind(finding.cause, known).empty() ? Standing::kNew : Standing::kBack;
}

KnownFindings KnownAfter(const Campaign& campaign) {
  KnownFindings known = campaign.accepted;
  for (const Finding* finding : campaign.result.findings.InOrder()) {
    if (!IsNew(*finding, known)) continue;
    known.accepted.push_back(
        {finding->cause.NameGlob(), fmt::format("Found with seed {}, and not looked into yet.", campaign.plan.seed)});
  }
  return known;
}

std::vector<Acceptance> NoLongerFound(const Campaign& campaign) {
  std::vector<Acceptance> gone = campaign.accepted.accepted;
  for (const Finding* finding : campaign.result.findings.All()) {
    std::erase_if(gone, [&](const Acceptance& entry) {
      return entry.cure.empty() ? GlobMatches(entry.finding, finding->cause.Name())
                                : (entry.cure - finding->cause.cure).empty();
    });
  }
  return gone;
}

Verdict VerdictOf(const Campaign& campaign) {
  const CampaignResult& result = campaign.result;
  const std::vector<const Finding*> findings = result.findings.InOrder();
  // With a user's queues the verdict is about their config, and the scheduler's defects are no part of it.
  const bool judges_scheduler = campaign.plan.tree == nullptr;
  if (judges_scheduler && std::ranges::any_of(findings, [&](const Finding* finding) {
        return IsNew(*finding, campaign.accepted) && !finding->IsOnlyVirtual();
      }))
    return Verdict::kFail;
  if (result.interrupted || result.own_faults.count > 0 || result.doubts.count * 2 > result.live_runs)
    return Verdict::kInconclusive;
  if (!judges_scheduler) return Verdict::kPass;
  // A shard may have had no block to play.
  const bool may_be_idle = campaign.plan.shard.count > 1 && result.runs == 0;
  if (result.HardlyPreempts() && !may_be_idle) return Verdict::kVacuous;
  return findings.empty() ? Verdict::kPass : Verdict::kRedByDesign;
}

}  // namespace ykchaos
