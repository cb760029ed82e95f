#include "harness/operator/guarantees/verdict_output.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/base/yaml_value.h"

namespace ykchaos {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMostProblemsTold = 20;
constexpr std::size_t kMostCausesTold = 6;

std::vector<AcceptedHarm> HarmsOf(const ConfigProblem& problem) {
  std::vector<AcceptedHarm> harms;
  for (const std::string& queue : problem.queues) {
    for (const ConfigProblem::Cause& cause : problem.causes) harms.push_back({queue, problem.harm, cause.setting});
  }
  return harms;
}

bool IsAccepted(const ConfigProblem& problem, const GuaranteeReport& report) {
  return std::ranges::all_of(HarmsOf(problem),
                             [&](const AcceptedHarm& harm) { return report.accepted.contains(harm); });
}

void Tell(const ConfigProblem& problem, const GuaranteeReport& report, std::vector<std::string>& lines) {
  const std::string& file = report.verdict.file;
  lines.push_back(fmt::format("{}{}.", IsAccepted(problem, report) ? "(known) " : "", problem.effect));
  for (std::size_t i = 0; i < std::min(problem.causes.size(), kMostCausesTold); ++i) {
    const ConfigProblem::Cause& cause = problem.causes[i];
    lines.push_back(
        fmt::format("  Cause: {}{}", file.empty() ? "" : fmt::format("{}:{}: ", file, cause.line), cause.setting));
  }
  if (problem.causes.size() > kMostCausesTold) lines.emplace_back("  There are more such settings.");
  for (const std::string& advice : problem.advice)
    lines.push_back(fmt::format("  {}: {}.", &advice == problem.advice.data() ? "Advice" : "Or", advice));
  if (!problem.example.scenario.empty())
    lines.push_back(fmt::format("  Example: examples/{}.yaml", problem.example.name));
}

Json ToJson(const Example& example) { return {{"name", example.name}, {"scenario", example.scenario}}; }

// The name is used as a file name.
Example ExampleFrom(std::string name, const Json& json) {
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return {std::move(name), json.at("scenario")};
}

Json ToJson(const ConfigProblem& problem) {
  Json json = {{"harm", kHarms[problem.harm]}, {"queues", problem.queues}, {"effect", problem.effect},
               {"causes", Json::array()},      {"advice", problem.advice}, {"example", ToJson(problem.example)}};
  for (const ConfigProblem::Cause& cause : problem.causes)
    json["causes"].push_back({{"line", cause.line}, {"setting", cause.setting}});
  return json;
}

ConfigProblem ProblemFrom(const Json& json) {
  ConfigProblem problem = {kHarms.Parse(json.at("harm").get<std::string>()),
                           json.at("queues"),
                           {},
                           json.at("effect"),
                           json.at("advice"),
                           ExampleFrom(json.at("example").at("name"), json.at("example"))};
  for (const Json& cause : json.at("causes")) problem.causes.push_back({cause.at("line"), cause.at("setting")});
  return problem;
}

Json ToJson(const AcceptedHarm& harm) {
  return {{"queue", harm.queue}, {"harm", kHarms[harm.harm]}, {"setting", harm.setting}};
}

template <typename Read>
auto ReadFromCampaign(const std::string& campaign, const std::string& file, const Read& read) {
  try {
    return read(Json::parse(campaign));
  } catch (const Json::exception& error) {
    throw InputError({file}, fmt::format("is not a whole campaign: {:.300}", error.what()));
  } catch (const BadValue& error) {
    throw InputError({file}, fmt::format("is not a sound campaign: {}", error.what()));
  }
}

}  // namespace

Verdict VerdictOf(const GuaranteeReport& report) {
  const std::vector<ConfigProblem>& problems = report.verdict.problems;
  if (problems.empty()) return Verdict::kPass;
  const bool all_accepted =
      std::ranges::all_of(problems, [&](const ConfigProblem& problem) { return IsAccepted(problem, report); });
  return all_accepted ? Verdict::kRedByDesign : Verdict::kFail;
}

void AddToReport(const GuaranteeReport& guarantees, Report& report) {
  const ConfigVerdict& verdict = guarantees.verdict;
  std::vector<const ConfigProblem*> problems;
  for (const ConfigProblem& problem : verdict.problems) {
    problems.push_back(&problem);
    if (!problem.example.scenario.empty()) report.examples.emplace_back(problem.example.name, problem.example.scenario);
  }
  for (const Example& example : verdict.examples) report.examples.emplace_back(example.name, example.scenario);
  std::ranges::stable_partition(problems,
                                [&](const ConfigProblem* problem) { return !IsAccepted(*problem, guarantees); });
  Section section = {"Your guarantees"};
  for (std::size_t i = 0; i < std::min(problems.size(), kMostProblemsTold); ++i)
    Tell(*problems[i], guarantees, section.lines);
  if (problems.size() > kMostProblemsTold)
    section.lines.push_back(
        fmt::format("campaign.json has {}.", Plural(problems.size() - kMostProblemsTold, "more problem")));
  section.lines.insert(section.lines.end(), verdict.notes.begin(), verdict.notes.end());
  report.opening.insert(report.opening.begin(), {section, {"Who can preempt whom", verdict.who_can_preempt_whom}});
  std::erase_if(report.opening, [](const Section& other) { return other.lines.empty(); });
}

std::vector<Remark> WarningsFrom(const std::vector<ConfigProblem>& problems) {
  std::vector<Remark> warnings;
  for (const ConfigProblem& problem : problems) {
    if (problem.harm == Harm::kLost || problem.causes.empty()) continue;
    std::vector<std::string> settings;
    settings.reserve(problem.causes.size());
    for (const ConfigProblem::Cause& cause : problem.causes) settings.push_back(cause.setting);
    warnings.push_back(
        {problem.causes[0].line, fmt::format("{}. Cause: {}.{}", problem.effect, JoinSome(settings, 3),
                                             problem.advice.empty() ? "" : " Advice: " + problem.advice[0] + ".")});
  }
  return warnings;
}

std::string AddToCampaignJson(const GuaranteeReport& guarantees, Verdict verdict, const std::string& campaign) {
  Json json = Json::parse(campaign);
  json["verdict"] = kVerdicts[verdict];
  Json config = {{"file", guarantees.verdict.file},
                 {"problems", Json::array()},
                 {"notes", guarantees.verdict.notes},
                 {"examples", Json::array()},
                 {"whoCanPreemptWhom", guarantees.verdict.who_can_preempt_whom},
                 {"accepted", Json::array()}};
  json["guarantees"] = Json::array();
  for (const ConfigProblem& problem : guarantees.verdict.problems) {
    config["problems"].push_back(ToJson(problem));
    for (const std::string& queue : problem.queues) {
      const std::string scenario = &queue == problem.queues.data() ? problem.example.scenario : "";
      json["guarantees"].push_back(
          {{"queue", queue}, {"harm", kHarms[problem.harm]}, {"needsFault", false}, {"scenario", scenario}});
    }
  }
  for (const Example& example : guarantees.verdict.examples) config["examples"].push_back(ToJson(example));
  for (const AcceptedHarm& harm : guarantees.accepted) config["accepted"].push_back(ToJson(harm));
  json["config"] = std::move(config);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<GuaranteeReport> GuaranteeReportIn(const std::string& campaign, const std::string& file) {
  return ReadFromCampaign(campaign, file, [](const Json& json) -> std::optional<GuaranteeReport> {
    if (!json.contains("config")) return std::nullopt;
    const Json& config = json["config"];
    GuaranteeReport report = {{config.at("file"), {}, config.at("notes"), {}, config.at("whoCanPreemptWhom")}};
    for (const Json& problem : config.at("problems")) report.verdict.problems.push_back(ProblemFrom(problem));
    for (const Json& example : config.at("examples"))
      report.verdict.examples.push_back(ExampleFrom(example.at("name"), example));
    for (const Json& harm : config.at("accepted"))
      report.accepted.insert({harm.at("queue"), kHarms.Parse(harm.at("harm").get<std::string>()), harm.at("setting")});
    return report;
  });
}

std::vector<Example> SearchedExamplesIn(const std::string& campaign, const std::string& file) {
  return ReadFromCampaign(campaign, file, [](const Json& json) {
    std::vector<Example> examples;
    if (json.contains("config")) return examples;
    for (const Json& harm : json.value("guarantees", Json::array())) {
      examples.push_back(ExampleFrom(
          fmt::format("searched-{}-{}", harm.at("harm").get<std::string>(), harm.at("queue").get<std::string>()),
          harm));
    }
    return examples;
  });
}

std::set<AcceptedHarm> ReadAcceptedHarms(const std::string& text, const std::string& file) {
  const YamlFile document(text, file);
  std::set<AcceptedHarm> harms;
  for (const YamlValue& item : YamlValue::Only(document, "a list of known findings").ItemsOf("guarantees")) {
    item.AllowKeys({"queue", "harm", "setting", "note"});
    harms.insert({item.Get("queue").Text(),
                  item.Get("harm").Parsed([](const std::string& name) { return kHarms.Parse(name); }),
                  item.Get("setting").Text()});
  }
  return harms;
}

std::string AcceptedHarmsText(const GuaranteeReport& report) {
  std::set<AcceptedHarm> harms = report.accepted;
  for (const ConfigProblem& problem : report.verdict.problems) {
    for (AcceptedHarm& harm : HarmsOf(problem)) harms.insert(std::move(harm));
  }
  std::string text = harms.empty() ? "" : "guarantees:\n";
  // A line of JSON is YAML too, and quotes whatever a name holds.
  for (const AcceptedHarm& harm : harms)
    text += "- " + ToJson(harm).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  return text;
}

}  // namespace ykchaos
