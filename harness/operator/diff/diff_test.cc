#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "harness/operator/audit/test_dumps.h"
#include "harness/operator/diff/config_diff.h"
#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The leaves are those of the recorded cluster.
struct Tree {
  std::string batch;
  std::string spark = "resources: {guaranteed: {vcore: 4}, max: {vcore: 400}}";
  std::string root = "submitacl: '*'";
  std::string partition = "name: default";

  ConfigText Text() const {
    return {fmt::format("partitions:\n- {{{}, queues: [{{name: root, {}, queues: [\n  {{name: batch, {}}},\n  {{name: "
                        "spark, {}}}]}}]}}\n",
                        partition, root, batch, spark),
            "q.yaml"};
  }
};

constexpr const char* kExempt = "properties: {preemption.policy: disabled}";

std::vector<std::string> Kinds(const ConfigDiff& diff) {
  std::vector<std::string> kinds;
  kinds.reserve(diff.changes.size());
  for (const Change& change : diff.changes)
    kinds.push_back(fmt::format("{} {}", kChangeEffects[change.effect], change.kind));
  return kinds;
}

std::vector<std::string> Kinds(const Tree& before, const Tree& after) {
  return Kinds(DiffConfigs({before.Text(), after.Text()}));
}

TEST(Diff, PassesAHarmlessChangeEvenOfAHarmfulConfig) {
  EXPECT_THAT(Kinds({}, {}), IsEmpty());
  for (const char* batch : {"", kExempt})
    EXPECT_THAT(Kinds({batch}, {batch, "resources: {guaranteed: {vcore: 4}, max: {vcore: 410}}"}),
                ElementsAre("changed resized"));
}

TEST(Diff, FailsWhatMakesAGuaranteeUnenforceableAndPraisesWhatMendsIt) {
  const Tree off = {.partition = "preemption: {enabled: false}"};
  EXPECT_THAT(Kinds({}, off), testing::IsSupersetOf({"worse denied", "changed lost"}));
  EXPECT_THAT(Kinds(off, {}), testing::IsSupersetOf({"better mended", "changed gained"}));
  EXPECT_THAT(Kinds({}, {"", ""}), Contains("worse removed"));
  EXPECT_THAT(DiffText(DiffConfigs({Tree().Text(), Tree{kExempt}.Text()}), false),
              HasSubstr("Cause: q.yaml:3: preemption.policy: disabled on root.batch"));
}

TEST(Diff, FailsWhatDeepensAHarm) {
  const auto exempt_up_to = [](int cpus) {
    return Tree{fmt::format("{}, resources: {{max: {{vcore: {}}}}}", kExempt, cpus),
                "resources: {guaranteed: {vcore: 100}}"};
  };
  EXPECT_THAT(Kinds(exempt_up_to(40), exempt_up_to(41)), ElementsAre("changed resized"));
  EXPECT_THAT(Kinds(exempt_up_to(40), exempt_up_to(80)), Contains("worse denied"));
}

TEST(Diff, NamesWhoIsRejectedOrPlacedElsewhere) {
  const Tree deny = {.partition = "placementrules: [{name: provided, filter: {type: deny, users: [bob]}}]"};
  const ConfigDiff diff = DiffConfigs({Tree().Text(), deny.Text()});
  EXPECT_THAT(Kinds(diff), ElementsAre("worse rejected", "worse rejected"));
  EXPECT_THAT(diff.changes[0].details, Contains("Those of user bob, asking for root.batch."));
  EXPECT_THAT(Kinds(deny, {}), ElementsAre("changed admitted", "changed admitted"));
  EXPECT_THAT(Kinds({}, {.partition = "placementrules: [{name: fixed, value: root.spark}]"}),
              Contains("changed moved"));
}

TEST(Diff, FailsAReloadThatIsRefusedAndThrowsForABadOldConfig) {
  const Tree bad = {"resources: {guaranteed: {vcore: 9}, max: {vcore: 1}}"};
  EXPECT_THAT(Kinds({}, bad), ElementsAre("worse refused"));
  EXPECT_THROW(Kinds(bad, {}), InputError);
}

TEST(Diff, NamesTheDefectsThatAReloadSetsOff) {
  EXPECT_THAT(Kinds({kExempt}, {}), Contains("changed reload-resets-properties"));
  EXPECT_THAT(Kinds({kExempt}, {"properties: {preemption.policy: default}"}),
              Not(Contains("changed reload-resets-properties")));
  EXPECT_THAT(Kinds({}, {"queues: [{name: etl}]"}), Contains("worse serve-retyped-queue"));
  EXPECT_THAT(Kinds({"queues: [{name: etl}]"}, {}), Contains("changed reload-resets-properties"));
  const std::string limit = "limits: [{users: [ann], maxapplications: 1}]";
  EXPECT_THAT(Kinds({.batch = limit, .root = "submitacl: '*', " + limit}, {limit}),
              Contains("worse keep-limits-at-reload"));
  EXPECT_THAT(Kinds({limit}, {}), ElementsAre("changed resized"));
  EXPECT_THAT(Kinds({}, {"limits: [{groups: [ops], maxapplications: 1}]"}), Contains("changed regroup-at-reload"));
}

TEST(Diff, FailsAReloadThatRemovesAPartition) {
  ConfigText two = Tree().Text();
  two.text += "- {name: spare, queues: [{name: root}]}\n";
  EXPECT_THAT(Kinds(DiffConfigs({two, Tree().Text()})), ElementsAre("worse YUNIKORN-3410"));
  EXPECT_EQ(DiffConfigs({Tree().Text(), two}).CountOf(Change::Effect::kWorse), 0U);
}

TEST(Diff, NamesThePodsThatAreEvictedOrStranded) {
  const auto cluster = RecordedCluster("healthy").Read();
  const auto capped = [](const char* cpus, const char* partition) {
    return Tree{.batch = fmt::format(
                    "resources: {{max: {{vcore: {}, memory: 1Gi}}}}, properties: {{quota.preemption.delay: 5m}}", cpus),
                .partition = partition};
  };
  const auto diff = [&](const Tree& before, const Tree& after) {
    return DiffConfigs({before.Text(), after.Text(), cluster.get()});
  };
  constexpr const char* kEnforced = "preemption: {quotapreemptionenabled: true}";
  const ConfigDiff cut = diff(capped("2", kEnforced), capped("0", kEnforced));
  ASSERT_THAT(Kinds(cut),
              ElementsAre("changed quota-preemption", "worse evicted", "changed over-max", "changed resized"));
  EXPECT_THAT(cut.changes[1].pods, ElementsAre(testing::StartsWith("default/backfill-")));
  EXPECT_THAT(Kinds(diff(capped("2", "name: default"), capped("0", "name: default"))),
              ElementsAre("changed over-max", "changed resized"));
  EXPECT_THAT(Kinds(diff({}, {"parent: true"})), Contains("worse stranded"));
}

TEST(Diff, PutsAScenariosFiguresSideBySide) {
  const Scenario workload = ParseScenario(R"(
queues: {partitions: [{queues: [{name: unused}]}]}
nodes: [{name: node, cpu: 4}]
steps:
- {at: 0s, submit: {name: low, queue: root.batch, count: 4, cpu: 1}}
- {at: 9s, submit: {name: high, queue: root.spark, cpu: 1}}
)");
  const ConfigDiff diff =
      DiffConfigs({.before = Tree().Text(), .after = Tree{kExempt}.Text(), .workload = &workload, .seeds = 3});
  const ConfigDiff::Figures figures = diff.figures.value_or(ConfigDiff::Figures());
  EXPECT_EQ(figures.before.Of("root.batch", Figure::kEvictions).least, 1);
  EXPECT_EQ(figures.after.Of("root.spark", Figure::kStillWaiting).least, 1);
  EXPECT_THAT(DiffMarkdown(diff), HasSubstr("| root.spark | new |"));
}

TEST(Diff, KeepsUsersTextAsTextInMarkdown) {
  ConfigText after = Tree{kExempt}.Text();
  after.file = "<img src=x>.yaml";
  EXPECT_THAT(DiffMarkdown(DiffConfigs({Tree().Text(), after})), Not(testing::ContainsRegex("[^\\\\]<img")));
}

}  // namespace
}  // namespace ykchaos
