#include "harness/search/campaign/known_findings.h"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "core/base/yaml_value.h"

namespace ykchaos {
namespace {

constexpr int kKnownVersion = 1;

std::vector<Cause> CausesFoundBy(const Campaign& campaign) {
  std::vector<Cause> causes;
  for (const Finding* finding : campaign.result.findings.InOrder()) {
    if (!finding->cause.only_live) causes.push_back(finding->cause);
  }
  return causes;
}

}  // namespace

std::vector<Cause> ReadKnownFindings(const std::string& text, const std::string& file) {
  const YamlFile document(text, file);
  const YamlValue yaml = YamlValue::Only(document, "a list of known findings");
  RequireVersion(yaml, "known-findings", kKnownVersion);
  if (yaml.Has("steps") || yaml.Has("probes"))
    yaml.Fail("this is no list of known findings; give the known.yaml that explore wrote beside it");
  // The verdict on a config reads `guarantees`.
  yaml.AllowKeys({"version", "findings", "guarantees"});
  std::set<Cause> causes;
  for (const YamlValue& item : yaml.ItemsOf("findings")) {
    item.AllowKeys({"rule", "cure", "note"});
    Cause cause = {.rule = item.Get("rule").Parsed([](const std::string& name) { return kRules.Parse(Trim(name)); })};
    const std::optional<YamlValue> cure = item.Find("cure");
    for (const YamlValue& fix : cure && cure->IsScalar() ? std::vector{*cure} : item.ItemsOf("cure")) {
      cause.cure.Add(fix.Parsed([](const std::string& name) { return kFixes.Parse(Trim(name)); }));
    }
    causes.insert(cause);
  }
  return {causes.begin(), causes.end()};
}

std::string KnownFindingsText(const Campaign& campaign) {
  std::set<Cause> causes(campaign.accepted.begin(), campaign.accepted.end());
  for (const Cause& cause : CausesFoundBy(campaign)) causes.insert(cause);
  std::string text = fmt::format("# Accepted findings, for the --known of ykchaos explore.\nversion: {}\nfindings:{}\n",
                                 kKnownVersion, causes.empty() ? " []" : "");
  for (const Cause& cause : causes)
    text += fmt::format("- {{rule: {}, cure: [{}]}}\n", kRules[cause.rule], Join(cause.cure.Names()));
  return text;
}

bool IsKnown(const Cause& cause, const std::vector<Cause>& accepted) {
  if (cause.only_live) return false;
  if (cause.cure.empty()) return std::ranges::count(accepted, cause) > 0;
  FixSet unknown = cause.cure;
  for (const Cause& other : accepted) unknown = unknown - other.cure;
  return unknown.empty();
}

std::vector<Cause> NoLongerFound(const Campaign& campaign) {
  const std::vector<Cause> found = CausesFoundBy(campaign);
  std::vector<Cause> gone = campaign.accepted;
  std::erase_if(gone, [&](const Cause& cause) { return IsKnown(cause, found); });
  return gone;
}

Verdict VerdictOf(const Campaign& campaign) {
  const CampaignResult& result = campaign.result;
  const std::vector<const Finding*> findings = result.findings.InOrder();
  // With a user's queues the verdict is about their config, and the scheduler's defects are no part of it.
  const bool judges_scheduler = campaign.plan.tree == nullptr;
  if (judges_scheduler && std::ranges::any_of(findings, [&](const Finding* finding) {
        return !IsKnown(finding->cause, campaign.accepted);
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
