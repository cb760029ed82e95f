// The settings of YuniKorn's ConfigMaps, as they change what the simulated shim does.
#include <memory>
#include <string>
#include <variant>

#include <gmock/gmock.h>

#include "core/model/service_settings.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

std::string QueuesUpTo(int cpus) {
  return "{partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: default, resources: {max: {vcore: " +
         std::to_string(cpus) + "}}}]}]}]}";
}

void SetSettings(std::shared_ptr<const QueueConfig>& config, const SettingTexts& settings) {
  QueueConfig changed = *config;
  changed.settings = settings;
  config = std::make_shared<const QueueConfig>(changed);
}

Scenario ScenarioWith(const SettingTexts& settings, const std::string& steps) {
  Scenario scenario = ParseScenario("queues: " + QueuesUpTo(8) + "\nnodes: [{name: node, cpu: 12}]\nsteps:\n" + steps);
  SetSettings(scenario.queues, settings);
  for (Step& step : scenario.steps) {
    if (auto* reload = std::get_if<Reload>(&step.action)) SetSettings(reload->queues, settings);
  }
  return scenario;
}

// Under `fixed`, since the release can pass a queue's max after a restart.
std::string OutcomeWith(const Scenario& scenario) { return DescribePods(Play(scenario, 1, {Profile::kFixed}, true)); }

double SecondOfLastBind(const Scenario& scenario) {
  Time last = kLongAgo;
  for (const Event& event : Simulate(scenario, {}).history.events) {
    if (event.kind == EventKind::kPodBound) last = event.at;
  }
  return Seconds(last);
}

constexpr const char* kTenPods = "- {at: 0s, submit: {name: p, queue: root.default, count: 10, cpu: 1}}\n";

TEST(Settings, WithGangsDisabledMembersArePlainPods) {
  const std::string gang = "- {at: 0s, submit: {name: g, count: 10, cpu: 1, gang: {style: Hard, timeout: 10s}}}";
  EXPECT_EQ(OutcomeWith(ScenarioWith({}, gang)), "g 10 failed");
  const Scenario disabled = ScenarioWith({{"service.disableGangScheduling", "true"}}, gang);
  EXPECT_EQ(OutcomeWith(disabled), "g 2 pending, 8 running");
  EXPECT_TRUE(HasVerdict(disabled, Verdict::kPass, 5));
}

TEST(Settings, APodTakesThreeTicksOfTheSchedulingInterval) {
  for (const auto& [interval, seconds] : {std::pair("0s", 0.0), {"200ms", 0.6}, {"1s", 3.0}, {"40s", 120.0}}) {
    const Scenario scenario = ScenarioWith({{"service.schedulingInterval", interval}}, kTenPods);
    EXPECT_NEAR(SecondOfLastBind(scenario), seconds + 0.3, 0.3) << interval;
    EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass, 5)) << interval;
  }
}

TEST(Settings, CallsPastTheBurstWaitTheirTurn) {
  const Scenario scenario = ScenarioWith({{"kubernetes.qps", "1"}, {"kubernetes.burst", "3"}}, kTenPods);
  EXPECT_NEAR(SecondOfLastBind(scenario) - SecondOfLastBind(ScenarioWith({}, kTenPods)), 8 - 3, 0.3);
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass, 5));
}

TEST(Settings, WithHotRefreshOffAReloadWaitsForARestart) {
  const SettingTexts off = {{"service.enableConfigHotRefresh", "false"}};
  const std::string raised = std::string(kTenPods) + "- {at: 10s, reload: {queues: " + QueuesUpTo(9) + "}}\n";
  EXPECT_EQ(OutcomeWith(ScenarioWith({}, raised)), "p 1 pending, 9 running");
  EXPECT_EQ(OutcomeWith(ScenarioWith(off, raised)), "p 2 pending, 8 running");
  EXPECT_EQ(OutcomeWith(ScenarioWith(off, raised + "- {at: 20s, restart: {}}")), "p 1 pending, 9 running");

  // The oracles go by the config in force: the two pods that wait are not starved.
  EXPECT_TRUE(HasVerdict(ScenarioWith(off, raised), Verdict::kPass, 5));

  // The reload that turns it off is itself still taken.
  Scenario turned_off = ScenarioWith(off, raised + "- {at: 20s, reload: {queues: " + QueuesUpTo(10) + "}}");
  SetSettings(turned_off.queues, {});
  EXPECT_EQ(OutcomeWith(turned_off), "p 1 pending, 9 running");
}

}  // namespace
}  // namespace ykchaos
