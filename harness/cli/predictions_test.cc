// What diff predicts from a dump, against what the real scheduler then does.
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/cli/program_fixture.h"

namespace ykchaos {
namespace {

struct Reconfiguration {
  const char* name;
  // The leaves, before and after.
  const char* before;
  const char* after;
  int evictions = 0;
  int rejections = 0;
};

const std::array<Reconfiguration, 10> kReconfigurations = {{
    {"MaxRaised", "{name: low, resources: {max: {vcore: 6}}}, {name: high}",
     "{name: low, resources: {max: {vcore: 7}}}, {name: high}"},
    {"MaxCut", "{name: low, resources: {max: {vcore: 6}}}, {name: high}",
     "{name: low, resources: {max: {vcore: 4}}}, {name: high}", 2},
    {"FirstMax", "{name: low}, {name: high}", "{name: low, resources: {max: {vcore: 4}}}, {name: high}"},
    {"GuaranteeAdded", "{name: low}, {name: high}", "{name: low}, {name: high, resources: {guaranteed: {vcore: 2}}}",
     2},
    {"GuaranteeRaised", "{name: low}, {name: high, resources: {guaranteed: {vcore: 1}}}",
     "{name: low}, {name: high, resources: {guaranteed: {vcore: 2}}}", 1},
    {"GuaranteeCut",
     "{name: low, resources: {guaranteed: {vcore: 6}}}, {name: high, resources: {guaranteed: {vcore: 2}}}",
     "{name: low, resources: {guaranteed: {vcore: 5}}}, {name: high, resources: {guaranteed: {vcore: 2}}}", 1},
    {"ExemptionLifted",
     "{name: low, properties: {preemption.policy: disabled}}, {name: high, resources: {guaranteed: {vcore: 2}}}",
     "{name: low, properties: {preemption.policy: default}}, {name: high, resources: {guaranteed: {vcore: 2}}}", 2},
    {"ExemptionDeleted",
     "{name: low, properties: {preemption.policy: disabled}}, {name: high, resources: {guaranteed: {vcore: 2}}}",
     "{name: low}, {name: high, resources: {guaranteed: {vcore: 2}}}"},
    {"QueueRemoved", "{name: low}, {name: high}", "{name: high}", 0, 1},
    {"LeafMadeParent", "{name: low}, {name: high}", "{name: low, queues: [{name: etl}]}, {name: high}", 0, 1},
}};

class Prediction : public Program, public testing::WithParamInterface<Reconfiguration> {
 protected:
  void WriteConfig(const std::string& file, const char* leaves) const {
    Write(file, fmt::format("partitions: [{{name: default, preemption: {{quotapreemptionenabled: true}}, queues: "
                            "[{{name: root, submitacl: '*', "
                            "properties: {{preemption.delay: 5s, quota.preemption.delay: 5s}}, queues: [{}]}}]}}]\n",
                            leaves));
  }

  nlohmann::json Json(const std::string& command) {
    EXPECT_LE(Shell(command + " --json"), 1) << err_;
    return nlohmann::json::parse(out_);
  }

  nlohmann::json RunOf(const std::string& file, const std::string& options) {
    return Json(fmt::format("ykchaos run {} {}", file, options))["runs"][0];
  }
};

std::set<std::string> PodsThatAre(const nlohmann::json& run, const char* state) {
  std::set<std::string> pods;
  for (const auto& [name, pod] : run["pods"].items()) {
    if (pod["state"] == state) pods.insert("default/" + name);
  }
  return pods;
}

TEST_P(Prediction, HoldsOnTheBinary) {
  if (std::getenv("YUNIKORN_BIN") == nullptr) GTEST_SKIP() << "YUNIKORN_BIN is not set";
  const std::string on_binary = R"(--target virtual --scheduler "$YUNIKORN_BIN")";
  WriteConfig("old.yaml", GetParam().before);
  WriteConfig("new.yaml", GetParam().after);
  const std::string cluster = R"(queues: old.yaml
nodes: [{name: node, cpu: 6}]
steps:
- {every: 2s, times: 6, submit: {name: low, queue: root.low, cpu: 1}}
- {at: 20s, submit: {name: high, queue: root.high, cpu: 1}}
- {at: 40s, submit: {name: later, queue: root.high, cpu: 1}}
)";
  Write("before.yaml", cluster);
  Write("after.yaml", cluster +
                          "- {at: 90s, reload: {queues: new.yaml}}\n- {at: 150s, submit: {name: new, queue: root.low, "
                          "cpu: 9}}\nsettle: 1m\n");
  const nlohmann::json before = RunOf("before.yaml", on_binary + " --out kept");
  const nlohmann::json after = RunOf("after.yaml", on_binary);
  const nlohmann::json diff =
      Json("ykchaos diff old.yaml new.yaml --dump kept/before-run/dump.json --pods kept/before-run/pods.json");

  std::set<std::string> predicted = PodsThatAre(before, "deleted");
  std::map<std::string, int> kinds;
  bool is_up_to_chance = false;
  for (const nlohmann::json& change : diff["changes"]) {
    ++kinds[change["kind"]];
    if (change["kind"] != "evicted") continue;
    is_up_to_chance = is_up_to_chance || !change["details"].empty();
    predicted.merge(change["pods"].get<std::set<std::string>>());
  }
  EXPECT_EQ(predicted.size(), PodsThatAre(after, "deleted").size());
  EXPECT_TRUE(is_up_to_chance || predicted == PodsThatAre(after, "deleted"));
  EXPECT_EQ(after["evictions"].get<int>() - before["evictions"].get<int>(), GetParam().evictions);
  EXPECT_EQ(kinds["rejected"], GetParam().rejections);
  EXPECT_EQ(std::ssize(PodsThatAre(after, "failed")), GetParam().rejections);

  const nlohmann::json model = RunOf("after.yaml", "")["stats"]["queues"];
  for (const auto& [queue, figures] : after["stats"]["queues"].items()) {
    for (const auto& [figure, value] : figures.items()) {
      const double tolerance = value.is_number_integer() ? 0 : 2 + 0.05 * value.get<double>();
      EXPECT_NEAR(model[queue][figure].get<double>(), value.get<double>(), tolerance) << queue << ' ' << figure;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Prediction, testing::ValuesIn(kReconfigurations),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace ykchaos
