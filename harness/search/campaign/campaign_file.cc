#include "harness/search/campaign/campaign_file.h"

#include <array>
#include <cstdint>
#include <memory>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/json_syntax.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/campaign_report.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_writer.h"
#include "reports/json_report.h"

namespace ykchaos {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto kTotals = std::to_array<std::pair<const char*, std::uint64_t CampaignResult::*>>(
    {{"runs", &CampaignResult::runs},
     {"preempting", &CampaignResult::preempting},
     {"failing", &CampaignResult::failing},
     {"audited", &CampaignResult::audited},
     {"liveRuns", &CampaignResult::live_runs},
     {"freshLiveScenarios", &CampaignResult::fresh_live_scenarios}});
constexpr auto kIncidentLists =
    std::to_array<std::pair<const char*, Incidents CampaignResult::*>>({{"restless", &CampaignResult::restless},
                                                                        {"ownFaults", &CampaignResult::own_faults},
                                                                        {"inconclusiveLive", &CampaignResult::doubts},
                                                                        {"drift", &CampaignResult::drift}});

std::string Dump(const Json& json) { return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n"; }

FixSet FixesFrom(const Json& names) {
  FixSet fixes;
  for (const Json& name : names) fixes.Add(kFixes.Parse(name.get<std::string>()));
  return fixes;
}

Json ToJson(const Cause& cause) {
  Json json = {{"rule", kRules[cause.rule]}, {"cure", cause.cure.Names()}};
  if (cause.only_live) json["onlyLive"] = true;
  if (!cause.place.function.empty()) json["function"] = cause.place.function;
  if (!cause.place.line.empty()) json["line"] = cause.place.line;
  if (!cause.needs.empty()) json["needs"] = cause.needs;
  if (!cause.defect.empty()) json["signOf"] = cause.defect;
  return json;
}

Cause CauseFrom(const Json& json) {
  return {json.value("onlyLive", false),
          FixesFrom(json.at("cure")),
          kRules.Parse(json.at("rule").get<std::string>()),
          {json.value("function", ""), json.value("line", "")},
          json.value("needs", std::set<std::string>()),
          json.value("signOf", "")};
}

Json ToJson(const Confirmation& confirmation) {
  return {{"status", confirmation.Describe()}, {"shown", confirmation.shown}, {"played", confirmation.played}};
}

Confirmation ConfirmationFrom(const Json& json) { return {json.at("shown"), json.at("played")}; }

// `files` is for readers. `functions` and `reached` are what `merge` adds up. A block is written as LINE:STATEMENTS.
Json CoverageToJson(const CampaignResult& result) {
  Json json = {{"files", Json::array()}, {"functions", Json::array()}, {"reached", BlocksToText(result.reached)}};
  for (const FileCoverage& file : result.coverage.ByFile(result.reached)) {
    json["files"].push_back({{"path", file.path},
                             {"statements", file.statements},
                             {"reached", file.reached},
                             {"neverEntered", file.never_entered}});
  }
  for (const GoFunction& function : result.coverage.functions) {
    std::string blocks;
    for (const GoBlock& block : function.blocks) blocks += fmt::format("{}:{} ", block.line, block.statements);
    json["functions"].push_back({{"file", function.file}, {"name", function.name}, {"blocks", Trim(blocks)}});
  }
  return json;
}

void ReadCoverage(const Json& json, CampaignResult& result) {
  result.reached = BlocksFromText(json.at("reached").get<std::string>());
  for (const Json& entry : json.at("functions")) {
    GoFunction function = {entry.at("file"), entry.at("name"), result.coverage.CountBlocks()};
    std::istringstream blocks(entry.at("blocks").get<std::string>());
    char colon = 0;
    for (GoBlock block; blocks >> block.line >> colon >> block.statements;) function.blocks.push_back(block);
    result.coverage.functions.push_back(std::move(function));
  }
}

Json ToJson(const Acceptance& entry) {
  Json json = entry.rule ? ToJson(Cause{.cure = entry.cure, .rule = *entry.rule}) : Json{{"finding", entry.finding}};
  if (!entry.reason.empty()) json["reason"] = entry.reason;
  return json;
}

// The accepted findings have the keys of their own file, and JSON is YAML.
KnownFindings KnownFrom(const Json& json, const std::string& file) {
  KnownFindings known = ReadKnownFindings(Json{{"findings", json.at("accepted")}}.dump(), file + " (its accepted)");
  if (json.contains("addedDefects")) known.Add(ReadKnownFindings(json["addedDefects"], file + " (its addedDefects)"));
  known.release = json.value("release", "");
  return known;
}

Json ToJson(const Finding& finding) {
  Json json = {{"name", finding.cause.Name()}, {"oracle", InfoOf(finding.cause.rule).oracle}};
  json.update(ToJson(finding.cause));
  json.update({{"alsoNeeds", finding.also_needs.Names()},
               {"direct", finding.is_direct},
               {"pods", CountPods(finding.scenario)},
               {"failingSeeds", finding.failing_seeds}});
  if (finding.first_run != kNotInTheSearch) json["firstRun"] = finding.first_run;
  json["live"] = ToJson(finding.confirmation);
  if (finding.live.played > 0)
    json.update({{"liveTarget", ToJson(finding.live)}, {"onlyVirtual", finding.IsOnlyVirtual()}});
  if (!finding.also_breaks.empty()) json["alsoBreaks"] = RuleNames(finding.also_breaks);
  if (finding.on_base.played > 0) json["base"] = ToJson(finding.on_base);
  if (finding.investigation.shown > 0) json["investigation"] = Json::parse(InvestigationToJson(finding.investigation));
  json["scenario"] = ScenarioText(finding.scenario);
  if (!finding.recording.empty()) json["recording"] = finding.recording;
  return json;
}

Finding FindingFrom(const Json& json, const std::string& file) {
  const Cause cause = CauseFrom(json);
  Finding finding = {cause,
                     ParseScenario(json.at("scenario"), fmt::format("{} ({})", file, cause.Name()), RefuseFile),
                     FixesFrom(json.at("alsoNeeds")),
                     json.at("direct"),
                     json.at("failingSeeds"),
                     json.value("firstRun", kNotInTheSearch),
                     ConfirmationFrom(json.at("live")),
                     json.value("recording", "")};
  for (const std::string& rule : json.value("alsoBreaks", std::vector<std::string>()))
    finding.also_breaks.push_back(kRules.Parse(rule));
  if (json.contains("liveTarget")) finding.live = ConfirmationFrom(json["liveTarget"]);
  if (json.contains("base")) finding.on_base = ConfirmationFrom(json["base"]);
  if (json.contains("investigation")) finding.investigation = InvestigationFromJson(json["investigation"].dump());
  return finding;
}

Json ToJson(const CampaignResult& result) {
  Json json;
  for (const auto& [key, total] : kTotals) json[key] = result.*total;
  if (result.fresh_preempting) json["freshPreempting"] = *result.fresh_preempting;
  if (result.interrupted) json["interrupted"] = true;
  json["findings"] = Json::array();
  for (const Finding* finding : result.findings.InOrder()) {
    Json& others = json["findings"].emplace_back(ToJson(*finding))["otherSymptoms"] = Json::array();
    for (const Finding* other : result.findings.OtherSymptoms(*finding)) others.push_back(ToJson(*other));
  }
  for (const auto& [key, list] : kIncidentLists) {
    json[key] = {{"count", (result.*list).count}, {"first", Json::array()}};
    for (const Incident& incident : (result.*list).kept) {
      json[key]["first"].push_back(
          {{"name", incident.name}, {"message", incident.message}, {"scenario", incident.scenario}});
    }
  }
  for (std::size_t probe = 0; probe < kProbeTable.size(); ++probe)
    json["probes"][std::string(kProbeTable[probe].name)] = result.probes[probe];
  if (!result.coverage.functions.empty()) json["coverage"] = CoverageToJson(result);
  return json;
}

CampaignResult ResultFrom(const Json& json, const std::string& file) {
  CampaignResult result = {.interrupted = json.value("interrupted", false)};
  for (const auto& [key, total] : kTotals) result.*total = json.at(key);
  if (json.contains("freshPreempting")) result.fresh_preempting = json["freshPreempting"].get<std::uint64_t>();
  if (json.contains("coverage")) ReadCoverage(json["coverage"], result);
  for (const Json& finding : json.at("findings")) {
    result.findings.Add(FindingFrom(finding, file));
    for (const Json& other : finding.at("otherSymptoms")) result.findings.Add(FindingFrom(other, file));
  }
  for (const auto& [key, list] : kIncidentLists) {
    (result.*list).count = json.at(key).at("count");
    for (const Json& incident : json.at(key).at("first"))
      (result.*list).kept.insert({incident.at("name"), incident.at("message"), incident.at("scenario")});
  }
  for (std::size_t probe = 0; probe < kProbeTable.size(); ++probe)
    result.probes[probe] = json.at("probes").value(std::string(kProbeTable[probe].name), std::uint64_t{0});
  return result;
}

Json SizesToJson(const std::vector<Resources>& sizes, const ResourceTypes& types) {
  Json json = Json::array();
  for (const Resources& size : sizes) {
    Json& amounts = json.emplace_back(Json::object());
    for (const ResourceType type : size.types()) amounts[types.Name(type)] = size[type];
  }
  return json;
}

std::vector<Resources> SizesFrom(const Json& json, ResourceTypes& types) {
  std::vector<Resources> sizes;
  for (const Json& amounts : json) {
    Resources& size = sizes.emplace_back();
    for (const auto& [name, amount] : amounts.items()) size.Set(types.Intern(name), amount);
  }
  return sizes;
}

CampaignPlan PlanFrom(const Json& json, const std::string& file, const Target& model) {
  CampaignPlan plan = {
      &model, json.at("seed"), {kProfiles.Parse(json.at("profile").get<std::string>()), FixesFrom(json.at("fixes"))}};
  if (json.contains("plannedRuns")) plan.runs = json["plannedRuns"].get<std::uint64_t>();
  if (json.contains("shard")) plan.shard = {json["shard"].at("index"), json["shard"].at("count")};
  if (plan.shard.index >= plan.shard.count || plan.shard.count > kMostShards)
    throw BadValue("its shard is out of range");
  if (json.contains("queues")) {
    const YamlFile yaml(json["queues"], file + " (its queues)");
    ResourceTypes types;
    UserSizes sizes;
    if (json.contains("sizes"))
      sizes = {SizesFrom(json["sizes"].at("nodes"), types), SizesFrom(json["sizes"].at("pods"), types)};
    auto config = std::make_shared<QueueConfig>(ReadQueueConfig(YamlValue::Only(yaml, "a queue config"), types));
    config->settings = json.value("settings", config->settings);
    RequireRunnable(*config, yaml.name());
    plan.tree = std::make_shared<const UserTree>(MapUserTree(std::move(config), types, std::move(sizes)));
  }
  return plan;
}

}  // namespace

std::string CampaignToJson(const Campaign& campaign) {
  const CampaignPlan& plan = campaign.plan;
  Json json = {{"version", kCampaignVersion},
               {"verdict", kVerdicts[VerdictOf(campaign)]},
               {"seed", plan.seed},
               {"profile", kProfiles[plan.build.profile]},
               {"fixes", plan.build.fixes.Names()}};
  if (plan.runs) json["plannedRuns"] = *plan.runs;
  if (plan.shard.count > 1) json["shard"] = {{"index", plan.shard.index}, {"count", plan.shard.count}};
  if (plan.tree != nullptr) json["queues"] = QueueConfigText(*plan.tree->config, plan.tree->types);
  if (plan.tree != nullptr && !plan.tree->config->settings.empty()) json["settings"] = plan.tree->config->settings;
  if (plan.tree != nullptr && !plan.tree->sizes.empty()) {
    json["sizes"] = {{"nodes", SizesToJson(plan.tree->sizes.nodes, plan.tree->types)},
                     {"pods", SizesToJson(plan.tree->sizes.pods, plan.tree->types)}};
  }
  if (plan.tree != nullptr) json["canPreempt"] = plan.tree->can_preempt;
  json.update(ToJson(campaign.result));
  Json* written = json["findings"].get_ref<Json::array_t&>().data();
  for (const Finding* finding : campaign.result.findings.InOrder()) {
    written++->update({{"known", !IsNew(*finding, campaign.accepted)},
                       {"standing", kStandings[StandingOf(*finding, campaign.accepted)]},
                       {"violations", Json::parse(RunToJson(Show(*plan.model, *finding).result))["violations"]}});
  }
  json["accepted"] = json["noLongerFound"] = Json::array();
  for (const Acceptance& entry : campaign.accepted.accepted) json["accepted"].push_back(ToJson(entry));
  for (const Acceptance& entry : NoLongerFound(campaign)) json["noLongerFound"].push_back(ToJson(entry));
  if (!campaign.accepted.defects.empty())
    json["addedDefects"] = KnownFindingsText(KnownFindings{campaign.accepted.defects});
  if (!campaign.accepted.release.empty()) json["release"] = campaign.accepted.release;
  return Dump(json);
}

Campaign CampaignFromJson(const std::string& text, const std::string& file, const Target& model) {
  RequireJsonObject(text, file, "a campaign");
  try {
    const Json json = Json::parse(text);
    if (const int version = json.at("version"); version > kCampaignVersion) {
      throw InputError({file}, NewerFormat("campaign", version, kCampaignVersion));
    }
    return {PlanFrom(json, file, model), ResultFrom(json, file), KnownFrom(json, file)};
  } catch (const Json::exception& error) {
    throw InputError({file}, fmt::format("is not a whole campaign: {:.300}", error.what()));
  } catch (const BadValue& error) {
    throw InputError({file}, fmt::format("is not a sound campaign: {}", error.what()));
  }
}

std::string ResultToJson(const CampaignResult& result) { return Dump(ToJson(result)); }

CampaignResult ResultFromJson(const std::string& text) { return ResultFrom(Json::parse(text), "a worker's result"); }

}  // namespace ykchaos
