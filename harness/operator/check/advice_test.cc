// Each warning, beside the behaviour that it warns of and the change that it asks for.
#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "harness/operator/check/config_warnings.h"
#include "harness/operator/check/preemption_rights.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// `holder` fills the node, and then one pod comes for `asker`.
Scenario Contest(const std::string& queues, const std::string& holder = "root.holder",
                 const std::string& asker = "root.asker") {
  return ParseScenario(
      "queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [" + queues +
      "]}]}]}\nnodes: [{name: node, cpu: 4, memory: 4Gi}]\nsteps:\n"
      "- {at: 0s, submit: {name: holder, count: 4, cpu: 1, memory: 1Gi, queue: " +
      holder + "}}\n- {at: 9s, submit: {name: asker, cpu: 1, memory: 1Gi, priority: 1000, queue: " + asker + "}}\n");
}

std::vector<std::string> WarningTexts(const Scenario& scenario) {
  std::vector<std::string> texts;
  std::ranges::transform(WarningsAbout(*scenario.queues, scenario.types), std::back_inserter(texts), &Remark::text);
  return texts;
}

void ExpectWarning(const std::string& warning, const Scenario& odd, const std::string& odd_end,
                   const Scenario& remedied, const std::string& remedied_end) {
  EXPECT_THAT(WarningTexts(odd), Contains(HasSubstr(warning)));
  EXPECT_EQ(DescribePods(Play(odd, 1, {}, true)), odd_end);
  EXPECT_THAT(WarningTexts(remedied), Not(Contains(HasSubstr(warning))));
  EXPECT_EQ(DescribePods(Play(remedied, 1, {}, true)), remedied_end);
}

const std::string kWaits = "asker 1 pending; holder 4 running";
const std::string kEvicts = "asker 1 running; holder 3 running, 1 deleted";
const std::string kAsker = "{name: asker, resources: {guaranteed: {vcore: 2}}}";

TEST(ConfigWarnings, AQueueWithNoGuaranteeNeverPreempts) {
  ExpectWarning("root.asker can never preempt", Contest("{name: holder}, {name: asker, resources: {max: {vcore: 2}}}"),
                kWaits, Contest("{name: holder}, " + kAsker), kEvicts);
}

TEST(ConfigWarnings, OnlyTheLimitsOfTheLastPartitionCount) {
  const std::string limited =
      "{name: default, queues: [{name: root, submitacl: '*', queues: [{name: a, limits: [{users: ['*'], maxresources: "
      "{vcore: 1}}]}]}]}";
  const std::string spare = "{name: spare, queues: [{name: root}]}";
  const auto with = [](const std::string& partitions) {
    return ParseScenario("queues: {partitions: [" + partitions +
                         "]}\nnodes: [{name: node, cpu: 2}]\n"
                         "steps: [{at: 0s, submit: {name: job, queue: root.a, count: 2, cpu: 1}}]");
  };
  ExpectWarning("Put default last", with(limited + ", " + spare), "job 2 running", with(spare + ", " + limited),
                "job 1 pending, 1 running");
}

TEST(ConfigWarnings, AFencedLeafNeverPreempts) {
  ExpectWarning(
      "Move the fence",
      Contest(
          "{name: holder}, {name: asker, resources: {guaranteed: {vcore: 2}}, properties: {preemption.policy: fence}}"),
      kWaits, Contest("{name: holder}, " + kAsker), kEvicts);
}

TEST(ConfigWarnings, ANameThatStartsItsSiblingsLosesItsGuarantee) {
  const auto named = [](const std::string& name) {
    return Contest("{name: " + name + ", resources: {guaranteed: {vcore: 4}}}, " + kAsker, "root." + name);
  };
  ExpectWarning("YUNIKORN-3500", named("ask"), kEvicts, named("other"), kWaits);
}

TEST(ConfigWarnings, ACapitalInAPathVoidsTheLimitsBelowIt) {
  const auto under = [](const std::string& parent) {
    return Contest("{name: " + parent +
                       ", queues: [{name: holder, limits: [{users: ['*'], maxresources: {vcore: 3}}]}]}, {name: asker}",
                   "root.team.holder");
  };
  ExpectWarning("Write it as root.team.holder", under("Team"), kWaits, under("team"),
                "asker 1 running; holder 1 pending, 3 running");
}

TEST(ConfigWarnings, OneLeafKeepsAllOfASharedGuarantee) {
  const auto under_parent = [](const std::string& asker) {
    return Contest("{name: p, resources: {guaranteed: {vcore: 4}}, queues: [{name: holder}, " + asker + "]}",
                   "root.p.holder", "root.p.asker");
  };
  ExpectWarning("no guarantee of their own", under_parent("{name: asker}"), kWaits, under_parent(kAsker), kEvicts);
}

TEST(ConfigWarnings, AMisspeltOrUnparsablePropertyIsIgnored) {
  const auto with = [](const std::string& property) {
    return Contest("{name: holder, properties: {" + property + "}}, " + kAsker);
  };
  const Scenario remedied = with("preemption.policy: disabled");
  ExpectWarning("did you mean 'preemption.policy'", with("premption.policy: disabled"), kEvicts, remedied, kWaits);
  ExpectWarning("ignores the value 'disable'", with("preemption.policy: disable"), kEvicts, remedied, kWaits);
}

TEST(ConfigWarnings, MemoryWithNoUnitIsBytesAndCpuIsNoResource) {
  const auto with_max = [](const std::string& max) {
    return Contest("{name: holder, resources: {max: {" + max + "}}}, " + kAsker);
  };
  const std::string limited = "asker 1 running; holder 2 pending, 2 running";
  ExpectWarning("write 3000M", with_max("memory: 3000"), "asker 1 running; holder 4 pending", with_max("memory: 3000M"),
                limited);
  ExpectWarning("Write vcore", with_max("cpu: 2"), kEvicts, with_max("vcore: 2"), limited);
  ExpectWarning("'vcores', so this limits nothing. Did you mean vcore?", with_max("vcores: 2"), kEvicts,
                with_max("vcore: 2"), limited);
  EXPECT_THAT(WarningTexts(with_max("GPUs: 1")), Contains(HasSubstr("Did you mean nvidia.com/gpu?")));
  EXPECT_THAT(WarningTexts(with_max("amd.com/gpu: 1, hugepages-2Mi: 1Gi")), Not(Contains(HasSubstr("no pod can"))));
}

TEST(PreemptionRights, FollowGuaranteesFencesAndOffsets) {
  const Scenario scenario = Contest(kAsker + R"(, {name: holder, properties: {priority.offset: 100}},
      {name: p, properties: {preemption.policy: fence}, queues: [{name: x, resources: {guaranteed: {vcore: 1}}}, {name: y}]})");
  const PartitionConfig& partition = *scenario.queues->DefaultPartition();
  EXPECT_THAT(
      DescribeRights(RightsAmong(partition, ConfiguredLeaves(partition))),
      ElementsAre("root.asker can preempt root.p.x, root.p.y; root.holder if its pod's priority is higher by 100",
                  "root.p.x can preempt root.p.y", HasSubstr("root.holder, root.p.y can never preempt")));
}

TEST(PreemptionRights, CountTheOffsetOfAFenceInsideAnother) {
  const auto with_inner_offset = [](const std::string& offset) {
    return Contest(kAsker + R"(, {name: outer, properties: {priority.policy: fence, priority.offset: -5},
        queues: [{name: inner, properties: {priority.policy: fence, priority.offset: )" +
                   offset + "}}]}");
  };
  for (const auto& [offset, is_shielded] : {std::pair{"50", true}, std::pair{"0", false}}) {
    const Scenario scenario = with_inner_offset(offset);
    const PartitionConfig& partition = *scenario.queues->DefaultPartition();
    PromisedQueues queues;
    queues.Write(partition);
    EXPECT_EQ(BarriersBetween(partition, queues.Leaf("root.asker"), queues.Leaf("root.outer.inner")).size(),
              is_shielded ? 1U : 0U);
    EXPECT_THAT(DescribeRights(RightsAmong(partition, ConfiguredLeaves(partition))),
                Contains(std::string("root.asker can preempt root.outer.inner") +
                         (is_shielded ? " if its pod's priority is higher by 50" : "")));
  }
}

TEST(PreemptionRights, CountMaxima) {
  const Scenario scenario = Contest(kAsker + ", {name: holder, resources: {guaranteed: {vcore: 2}, max: {vcore: 2}}}");
  const PartitionConfig& partition = *scenario.queues->DefaultPartition();
  EXPECT_THAT(DescribeRights(RightsAmong(partition, ConfiguredLeaves(partition))),
              ElementsAre("root.holder can preempt root.asker", HasSubstr("root.asker can never preempt")));
}

TEST(PreemptionRights, BlameTheSettingWhereItIsWritten) {
  const Scenario scenario = Contest(kAsker + R"(,
      {name: p, properties: {preemption.policy: disabled}, queues: [{name: x, properties: {priority.offset: 5}}]})");
  const PartitionConfig& partition = *scenario.queues->DefaultPartition();
  PromisedQueues queues;
  queues.Write(partition);
  const auto is = [](const char* text) { return testing::Field(&Setting::text, text); };
  const PromisedQueue& asker = queues.Leaf("root.asker");
  const PromisedQueue& victim = queues.Leaf("root.p.x");
  EXPECT_THAT(BarriersBetween(partition, asker, victim),
              ElementsAre(is("preemption.policy: disabled on root.p"), is("priority.offset: 5 on root.p.x")));
  EXPECT_THAT(BarriersBetween(partition, asker, victim, {.asker = 5}), ElementsAre(testing::Field(&Setting::line, 2)));
}

}  // namespace
}  // namespace ykchaos
