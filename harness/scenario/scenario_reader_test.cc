#include "harness/scenario/scenario_reader.h"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/errors.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_warnings.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/scenario/tight_config.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

// Three lines, so that what a test adds starts on line 4.
const std::string kHead =
    "queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}\n"
    "nodes: [{name: node, count: 2, cpu: 4}]\n"
    "steps:\n";

std::string ErrorIn(const std::string& text) {
  try {
    ParseScenario(text, "s.yaml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(ScenarioReader, NamesTheFileTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"- {at: 0s, submit: {name: p, cuont: 2}}", "s.yaml:4: unknown key 'cuont'; did you mean 'count'?"},
      {"- {at: 5, submit: {name: p}}", "s.yaml:4: at: '5' is not a duration"},
      {"- {at: 800h, submit: {name: p}}", "30 days"},
      {"- {submit: {name: p}}", "s.yaml:4: this step needs a time"},
      {"- {at: 0s}", "s.yaml:4: this step does nothing"},
      {"- at: 0s\n  restart: {}\n  outage: {}", "s.yaml:6: a step has one action"},
      {"- {at: 0s, submit: {name: p, cpu: 1GB}}", "s.yaml:4: cpu: '1GB' is not a Kubernetes quantity"},
      {"- {at: 0s, submit: {name: p, count: 1000001}}", "from 0 to 1000000"},
      {"- {at: 0s, submit: {name: p, count: 9, memory: 1Ei}}", "62 bits"},
      {"- {at: 0s, submit: {name: p, foreign: true}}", "needs a value for 'node'"},
      {"- {at: 0s, submit: {name: p}}\n- {at: 1s, submit: {name: p}}", "s.yaml:5: there are two submits named p"},
      {"- {at: 0s, flap: {node: node-2}}", "s.yaml:4: unknown node 'node-2'; did you mean 'node-0'?"},
      {"- {at: 0s, reload: {queues: missing.yaml}}", "s.yaml:4: missing.yaml: cannot be read"},
      {" []\nfaults: [{point: pod.bnid}]", "s.yaml:5: point: unknown fail point 'pod.bnid'; did you mean 'pod.bind'?"},
      {" []\nfaults: [{point: pod.watch, effect: lost-reply}]", "pod.watch cannot have the effect lost-reply"},
      {" []\nfaults: [{point: pod.bind, effect: delay}]", "needs a value for 'delay'"},
      {" []\nfaults: [{point: pod.bind, probability: 30}]", "from 0 to 1"},
      {" []\nexpect: [{rule: pod-lots, because: YUNIKORN-2884}]", "did you mean 'pod-lost'?"},
      {" []\nversion: 2\nnewKey: 1", "s.yaml:5: this is scenario format version 2"},
      {" []\nnodes: []", "s.yaml:5: the key 'nodes' is already given on line 2"},
      {" []\n---\nname: second", "s.yaml:6: a second YAML document"},
      {"- {at: 0s", "is not valid YAML"},
      {"- at: 0s\n\trestart: {}", "s.yaml:5: is not valid YAML: it is indented with a tab"},
      {" []\n```", "s.yaml:5: is not valid YAML: this is a Markdown fence"},
  };
  for (const auto& [tail, message] : cases) EXPECT_THAT(ErrorIn(kHead + tail + "\n"), HasSubstr(message)) << tail;
}

TEST(ScenarioReader, RefusesCyclesBombsAndDeepNesting) {
  EXPECT_THAT(ErrorIn("a: &a [*a]\n"), HasSubstr("refers to a node that contains it"));
  EXPECT_THAT(ErrorIn(std::string(100, '[') + std::string(100, ']')), HasSubstr("more than 64 levels"));
  EXPECT_THAT(ErrorIn(","), HasSubstr("s.yaml:1:"));
  std::string bomb = "a: &a [x, x, x, x, x, x, x, x, x, x]\n";
  for (char name = 'b'; name < 'j'; ++name) {
    bomb += std::string{name, ':', ' ', '&', name, ' ', '['};
    for (int i = 0; i < 10; ++i) bomb += std::string{'*', static_cast<char>(name - 1), ',', ' '};
    bomb += "x]\n";
  }
  EXPECT_THAT(ErrorIn(bomb), HasSubstr("more than 1000000 YAML nodes"));
  std::string long_texts = "a: [&a " + std::string(1 << 20, 'x');
  for (int i = 0; i < 70; ++i) long_texts += ", *a";
  EXPECT_THAT(ErrorIn(long_texts + "]"), HasSubstr("64 MiB"));
}

TEST(ScenarioReader, ReadsAFileAsPeopleSaveIt) {
  const std::string clean = kHead +
                            "- {at: 0s, submit: {name: p, queue: root.a, count: 10, cpu: 500m}}\n"
                            "- {at: 1s, submit: {name: q, queue: root.a, count: 10, cpu: 500m}}\n";
  std::string messy = "\xEF\xBB\xBF---\n" + kHead +
                      "- {at: '0', submit: &p {name: p, queue: root.a, count: 010, cpu: 0.5}}\n"
                      "-\n"
                      "- {at: 1000ms, submit: {<<: *p, name: q, count: \"10\"}}\n---\n";
  for (std::size_t end = messy.find('\n'); end != std::string::npos; end = messy.find('\n', end + 2))
    messy.insert(end, "\r");
  EXPECT_EQ(ScenarioText(ParseScenario(messy)), ScenarioText(ParseScenario(clean)));
}

TEST(ScenarioReader, ReadsBackNamesThatNeedQuotes) {
  for (const char* name : {":a", "a?b", "a:", "system:serviceaccount:b", "*", "null", "#"}) {
    const Scenario read = ParseScenario(kHead + "- {at: 0s, submit: {name: p, user: '" + name + "'}}");
    EXPECT_EQ(std::get<Submit>(ParseScenario(ScenarioText(read)).steps.at(0).action).pod.submitter.user, name);
  }
}

TEST(ScenarioReader, WarnsOfAQueueThatDoesNotExist) {
  EXPECT_THAT(WarningsAbout(ParseScenario(kHead + "- {at: 0s, submit: {name: p, queue: root.aa}}")),
              testing::ElementsAre(HasSubstr("did you mean 'root.a'?")));
}

TEST(TightTwoQueue, IsTheBundledConfigAndControl) {
  Scenario built = TightTwoQueue().WaveScenario(8);
  const Scenario control = LoadBundledScenario("control");
  built.name = control.name;
  built.description = control.description;
  EXPECT_EQ(ScenarioText(built), ScenarioText(control));
  EXPECT_THROW(TightTwoQueue{.high_max = 4}.Config(), InputError);
}

}  // namespace
}  // namespace ykchaos
