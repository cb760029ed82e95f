// schema/scenario.schema.json against the reader.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
#include "core/base/yaml_value.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_schema.h"

namespace ykchaos {
namespace {

class Schema : public testing::Test {
 protected:
  // With the types that an editor gives plain scalars.
  static nlohmann::json AsJson(const YamlValue& yaml) {
    nlohmann::json json = yaml.IsList() ? nlohmann::json::array() : nlohmann::json::object();
    if (yaml.IsNull()) return nullptr;
    if (yaml.IsScalar()) {
      return !yaml.IsQuoted() && nlohmann::json::accept(yaml.Text()) ? nlohmann::json::parse(yaml.Text())
                                                                     : nlohmann::json(yaml.Text());
    }
    for (const YamlValue& child : yaml.Children())
      (yaml.IsList() ? json.emplace_back() : json[std::string(child.key())]) = AsJson(child);
    return json;
  }

  // Asks Debian's python3-fastjsonschema which of the texts the schema accepts.
  std::vector<bool> Accepts(const std::vector<std::string>& texts) const {
    nlohmann::json job = {{"schema", json_}};
    for (const std::string& text : texts) {
      const YamlFile file(text, "s.yaml");
      job["scenarios"].push_back(AsJson(YamlValue::Only(file, "a scenario")));
    }
    const std::string path = fmt::format("{}schema-test-{}.json", testing::TempDir(), getpid());
    std::ofstream(path) << job;
    constexpr const char* kScript = R"(
import fastjsonschema, json, sys
job = json.load(open(sys.argv[1], encoding="utf-8"))
validate = fastjsonschema.compile(job["schema"])
def accepts(scenario):
    try:
        validate(scenario)
        return True
    except fastjsonschema.JsonSchemaValueException:
        return False
with open(sys.argv[1], "w") as out:
    json.dump([accepts(scenario) for scenario in job["scenarios"]], out)
)";
    EXPECT_EQ(std::system(fmt::format("/usr/bin/python3 -c '{}' '{}'", kScript, path).c_str()), 0)
        << "run ci/install --tests";
    const nlohmann::json answers = nlohmann::json::parse(ReadTextFile(path));
    std::filesystem::remove(path);
    return answers.get<std::vector<bool>>();
  }

  static std::string Refusal(const std::string& text) {
    try {
      ParseScenario(text, "s.yaml");
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  static std::string WithStep(const std::string& step, const std::string& rest = "") {
    return "queues: {partitions: [{queues: [{name: root}]}]}\nnodes: [{name: n}]\nsteps: [" + step + "]\n" + rest;
  }

  // The reader lists what it takes when it meets a name that is like none of them.
  static std::set<std::string> ListedIn(const std::string& refusal) {
    constexpr std::string_view kLead = "it should be one of";
    const std::size_t lead = refusal.find(kLead);
    if (lead == std::string::npos) return {refusal};
    std::set<std::string> names;
    for (const std::string_view name :
         Split(std::string_view(refusal.begin(), refusal.end() - 1).substr(lead + kLead.size()), ','))
      names.emplace(Trim(name));
    return names;
  }

  std::set<std::string> NamesAt(const std::string& pointer) const {
    nlohmann::json part = json_.at(nlohmann::json::json_pointer(pointer));
    if (part.contains("$ref")) return NamesAt(part["$ref"].get<std::string>().substr(1));
    if (part.contains("enum")) return part["enum"].get<std::set<std::string>>();
    std::set<std::string> keys;
    for (const auto& entry : part.at("properties").items()) keys.insert(entry.key());
    return keys;
  }

  const nlohmann::json json_ = nlohmann::json::parse(ReadTextFile(YKCHAOS_SOURCE_DIR "/schema/scenario.schema.json"));
};

TEST_F(Schema, IsWhatTheTablesGenerate) {
  EXPECT_TRUE(ReadTextFile(YKCHAOS_SOURCE_DIR "/schema/scenario.schema.json") == ScenarioSchemaText())
      << "schema/scenario.schema.json is out of date; run ci/build schema";
}

TEST_F(Schema, HasTheKeysAndValuesThatTheReaderTakes) {
  const std::vector<std::pair<std::string, std::string>> probes = {
      {"", WithStep("", "zzzz: 1")},
      {"/properties/profile", WithStep("", "profile: zzzz")},
      {"/properties/require/items", WithStep("", "require: [zzzz]")},
      {"/definitions/expectation", WithStep("", "expect: [{zzzz: 1}]")},
      {"/definitions/statement", WithStep("", "outcome: [{zzzz: 1}]")},
      {"/definitions/statement/properties/state", WithStep("", "outcome: [{pods: p, state: zzzz}]")},
      {"/definitions/fault", WithStep("", "faults: [{zzzz: 1}]")},
      {"/definitions/fault/properties/point", WithStep("", "faults: [{point: zzzz}]")},
      {"/definitions/fault/properties/effect", WithStep("", "faults: [{point: pod.bind, effect: zzzz}]")},
      {"/definitions/step", WithStep("{zzzz: 1}")},
      {"/definitions/cue", WithStep("{after: {zzzz: 1}, restart: {}}")},
      {"/definitions/step/properties/submit", WithStep("{at: 0s, submit: {name: p, zzzz: 1}}")},
      {"/definitions/controller", WithStep("{at: 0s, submit: {name: p, controller: zzzz}}")},
      {"/definitions/job", WithStep("{at: 0s, submit: {name: p, job: {zzzz: 1}}}")},
      {"/definitions/gang", WithStep("{at: 0s, submit: {name: p, gang: {zzzz: 1}}}")},
      {"/definitions/gang/properties/style", WithStep("{at: 0s, submit: {name: p, gang: {style: zzzz}}}")},
      {"/definitions/apply", WithStep("{at: 0s, apply: {zzzz: 1}}")},
      {"/definitions/nodeGroup", WithStep("{at: 0s, addNodes: {zzzz: 1}}")},
      {"/definitions/step/properties/delete", WithStep("{at: 0s, delete: {zzzz: 1}}")},
      {"/definitions/step/properties/drain", WithStep("{at: 0s, drain: {zzzz: 1}}")},
      {"/definitions/step/properties/flap", WithStep("{at: 0s, flap: {zzzz: 1}}")},
      {"/definitions/reload", WithStep("{at: 0s, reload: {zzzz: 1}}")},
      {"/definitions/step/properties/outage", WithStep("{at: 0s, outage: {zzzz: 1}}")}};
  std::vector<std::string> texts;
  for (const auto& [pointer, text] : probes) {
    EXPECT_EQ(NamesAt(pointer), ListedIn(Refusal(text))) << pointer;
    texts.push_back(text);
  }
  EXPECT_EQ(Accepts(texts), std::vector<bool>(texts.size(), false));
  EXPECT_THAT(NamesAt("/definitions/fix"), testing::UnorderedElementsAreArray(kFixes.names));
  EXPECT_THAT(NamesAt("/definitions/expectation/properties/rule"), testing::UnorderedElementsAreArray(kRules.names));
}

TEST_F(Schema, AgreesWithTheReaderAtTheEdges) {
  std::vector<std::string> texts;
  for (const char* value : {"count: 0", "count: -1", "count: 1000000", "count: 1000001", "grace: 0", "grace: 5",
                            "grace: 1m30.5s", "grace: 1d", "cpu: 0.5", "cpu: 500m", "memory: 1e3", "memory: 1GB",
                            "cpu: -1", "priority: 2147483647", "priority: 2147483648", "recreate: maybe"}) {
    texts.push_back(WithStep(std::string("{at: 0s, submit: {name: p, ") + value + "}}"));
  }
  const std::vector<bool> accepted = Accepts(texts);
  for (std::size_t i = 0; i < texts.size(); ++i) EXPECT_EQ(accepted.at(i), Refusal(texts[i]).empty()) << texts[i];
}

TEST_F(Schema, AcceptsEveryScenarioOfTheProject) {
  std::vector<std::string> texts = {ReadTextFile(YKCHAOS_SOURCE_DIR "/examples/operator/busy-night.yaml")};
  for (const char* folder : {YKCHAOS_SOURCE_DIR "/scenarios", YKCHAOS_SOURCE_DIR "/bench"}) {
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(folder)) {
      if (path.extension() == ".yaml") texts.push_back(ReadTextFile(path));
    }
  }
  const std::vector<bool> accepted = Accepts(texts);
  for (std::size_t i = 0; i < texts.size(); ++i) EXPECT_TRUE(accepted.at(i)) << texts[i];
}

}  // namespace
}  // namespace ykchaos
