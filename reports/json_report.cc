#include "reports/json_report.h"

#include <chrono>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "reports/version_json.h"

namespace ykchaos {
namespace {

using Json = nlohmann::ordered_json;
// Reading an ordered object takes time quadratic in its size.
using Parsed = nlohmann::json;
using Texts = std::vector<std::string>;

std::string Dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Time TimeFrom(const Parsed& seconds) {
  return std::chrono::round<Time>(std::chrono::duration<double>(seconds.get<double>()));
}

template <typename Value>
void SetUnlessEmpty(Json& json, const char* key, const Value& value) {
  if (!value.empty()) json[key] = value;
}

Json ToJson(const ReportedViolation& violation) {
  Json json = {{"oracle", InfoOf(violation.rule).oracle},
               {"rule", kRules[violation.rule]},
               {"message", violation.message},
               {"began", Seconds(violation.began)}};
  SetUnlessEmpty(json, "because", violation.because);
  if (violation.environment) json["environment"] = true;
  SetUnlessEmpty(json, "pods", violation.pods);
  SetUnlessEmpty(json, "nodes", violation.nodes);
  SetUnlessEmpty(json, "queues", violation.queues);
  SetUnlessEmpty(json, "details", violation.details);
  for (const TimelineEntry& entry : violation.timeline) {
    json["timeline"].push_back({{"at", Seconds(entry.at)}, {"event", entry.text}});
  }
  return json;
}

ReportedViolation ViolationFrom(const Parsed& json) {
  ReportedViolation violation = {.rule = kRules.Parse(json.at("rule").get<std::string>()),
                                 .message = json.at("message"),
                                 .began = TimeFrom(json.at("began")),
                                 .pods = json.value("pods", Texts()),
                                 .nodes = json.value("nodes", Texts()),
                                 .queues = json.value("queues", Texts()),
                                 .details = json.value("details", Texts()),
                                 .environment = json.value("environment", false),
                                 .because = json.value("because", "")};
  for (const Parsed& entry : json.value("timeline", Parsed::array())) {
    violation.timeline.push_back({TimeFrom(entry.at("at")), entry.at("event")});
  }
  return violation;
}

Json ToJson(const std::vector<ExpectedRule>& rules) {
  Json json = Json::array();
  for (const ExpectedRule& rule : rules) json.push_back({{"rule", kRules[rule.rule]}, {"because", rule.because}});
  return json;
}

Json ToJson(const std::vector<FinalPod>& pods) {
  // Names are unique, and an ordered object's own insertion would search all that came before.
  Json::object_t object;
  object.reserve(pods.size());
  for (const FinalPod& pod : pods) {
    Json json = Json::object();
    json["state"] = kPodStates[pod.state];
    SetUnlessEmpty(json, "node", pod.node);
    if (pod.unschedulable) json["unschedulable"] = true;
    SetUnlessEmpty(json, "reason", pod.reason);
    object.emplace_back(pod.name, std::move(json));
  }
  return object;
}

Json ToJson(const FiguresByQueue& figures) {
  Json::object_t object;
  object.reserve(figures.size());
  for (const auto& [path, own] : figures) {
    Json json = Json::object();
    for (std::size_t i = 0; i < own.values.size(); ++i) {
      const double value = own.values[i];
      json[std::string(kFigures.names[i])] = IsATime(static_cast<Figure>(i)) ? Json(value) : Json(std::llround(value));
    }
    object.emplace_back(path, std::move(json));
  }
  return object;
}

FiguresByQueue FiguresFrom(const Parsed& queues) {
  FiguresByQueue figures;
  for (const auto& [path, own] : queues.items()) {
    for (const auto& [name, value] : own.items()) figures[path][kFigures.Parse(name)] = value;
  }
  return figures;
}

}  // namespace

std::string RunToJson(const RunResult& result) {
  Json json = {{"scenario", result.scenario},
               {"seed", result.seed},
               {"target", kTargets[result.target]},
               {"profile", kProfiles[result.profile]},
               {"fixes", result.fixes},
               {"verdict", kVerdicts[result.verdict]},
               {"digest", fmt::format("{:016x}", result.digest)},
               {"ended", Seconds(result.ended)},
               {"evictions", result.evictions},
               {"violations", Json::array()}};
  for (const ReportedViolation& violation : result.violations) json["violations"].push_back(ToJson(violation));
  for (const Rule rule : result.not_checked) json["notChecked"].push_back(kRules[rule]);
  SetUnlessEmpty(json, "notShown", ToJson(result.not_shown));
  SetUnlessEmpty(json, "lacking", result.lacking);
  SetUnlessEmpty(json, "doubt", result.doubt);
  SetUnlessEmpty(json, "keptIn", result.kept_in);
  if (result.scheduler_version) json["scheduler"] = VersionToJson(*result.scheduler_version);
  if (result.unfinished > 0) json["unfinished"] = result.unfinished;
  json["pods"] = ToJson(result.pods);
  json["queues"] = Json::object();
  for (const auto& [path, queue] : result.queues) {
    json["queues"][path] = {{"allocated", queue.allocated}, {"preempting", queue.preempting}};
  }
  if (!result.figures.empty()) json["stats"]["queues"] = ToJson(result.figures);
  return Dump(json);
}

RunResult RunFromJson(const std::string& text) {
  const Parsed json = Parsed::parse(text);
  const auto name = [&](const char* key) { return json.at(key).get<std::string>(); };
  RunResult result = {.scenario = name("scenario"),
                      .seed = json.at("seed"),
                      .target = kTargets.Parse(name("target")),
                      .profile = kProfiles.Parse(name("profile")),
                      .fixes = json.at("fixes"),
                      .verdict = kVerdicts.Parse(name("verdict")),
                      .digest = std::stoull(name("digest"), nullptr, 16),
                      .ended = TimeFrom(json.at("ended")),
                      .evictions = json.at("evictions"),
                      .lacking = json.value("lacking", Texts()),
                      .doubt = json.value("doubt", ""),
                      .kept_in = json.value("keptIn", ""),
                      .scheduler_version = VersionIn(json),
                      .unfinished = json.value("unfinished", 0U)};
  for (const Parsed& violation : json.at("violations")) result.violations.push_back(ViolationFrom(violation));
  for (const std::string& rule : json.value("notChecked", Texts())) result.not_checked.push_back(kRules.Parse(rule));
  for (const Parsed& rule : json.value("notShown", Parsed::array())) {
    result.not_shown.push_back({kRules.Parse(rule.at("rule").get<std::string>()), rule.at("because")});
  }
  for (const auto& [pod_name, pod] : json.at("pods").items()) {
    result.pods.push_back({pod_name, kPodStates.Parse(pod.at("state").get<std::string>()), pod.value("node", ""),
                           pod.value("unschedulable", false), pod.value("reason", "")});
  }
  for (const auto& [path, queue] : json.at("queues").items())
    result.queues[path] = {queue.at("allocated"), queue.at("preempting")};
  if (json.contains("stats")) result.figures = FiguresFrom(json.at("stats").at("queues"));
  return result;
}

std::string InvestigationToJson(const Investigation& investigation) {
  Json json = {{"shown", investigation.shown},
               {"played", investigation.played},
               {"needed", investigation.needed},
               {"notNeeded", investigation.not_needed},
               {"untried", investigation.untried},
               {"trigger", investigation.trigger},
               {"timeline", Json::array()},
               {"log", investigation.log},
               {"nearest", investigation.nearest},
               {"functions", investigation.functions},
               {"whyNoFunctions", investigation.why_no_functions}};
  for (const TimelineEntry& entry : investigation.timeline)
    json["timeline"].push_back({{"at", Seconds(entry.at)}, {"event", entry.text}});
  return Dump(json);
}

Investigation InvestigationFromJson(const std::string& text) {
  const Parsed json = Parsed::parse(text);
  Investigation investigation = {.shown = json.at("shown"),
                                 .played = json.at("played"),
                                 .needed = json.at("needed"),
                                 .not_needed = json.at("notNeeded"),
                                 .untried = json.at("untried"),
                                 .trigger = json.at("trigger"),
                                 .log = json.at("log"),
                                 .nearest = json.at("nearest"),
                                 .functions = json.at("functions"),
                                 .why_no_functions = json.at("whyNoFunctions")};
  for (const Parsed& entry : json.at("timeline"))
    investigation.timeline.push_back({TimeFrom(entry.at("at")), entry.at("event")});
  return investigation;
}

JsonReport::JsonReport(std::ostream& out) : out_(out) { out_ << R"({"version": 1, "runs": [)"; }

void JsonReport::AddRun(const RunResult& result) { out_ << std::exchange(separator_, ",\n") << RunToJson(result); }

void JsonReport::AddScenario(const Tally& tally) {
  Json json = {{"scenario", tally.Example().scenario}, {"verdict", kVerdicts[tally.verdict()]}, {"runs", tally.runs()}};
  SetUnlessEmpty(json, "notShown", ToJson(tally.NeverShown()));
  if (tally.figures().runs() > 1) json["stats"] = Json::parse(tally.figures().Json());
  scenarios_.push_back(Dump(json));
}

void JsonReport::Finish(bool interrupted) {
  out_ << "\n], \"scenarios\": [\n"
       << Join(scenarios_, ",\n") << "\n]" << (interrupted ? R"(, "interrupted": true)" : "") << "}\n";
}

}  // namespace ykchaos
