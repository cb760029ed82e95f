#include "harness/operator/audit/importer.h"

#include <string>

#include <gmock/gmock.h>

#include "harness/operator/audit/test_dumps.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

std::string Imported(const char* name, bool anonymous = false) {
  return ScenarioText(ImportCluster(*RecordedCluster(name).Read(), anonymous));
}

TEST(Importer, StartsInTheStateOfTheDump) {
  for (const char* name : {"healthy", "1.6-healthy"}) {
    const RunResult result = Play(ParseScenario(Imported(name)));
    EXPECT_EQ(result.verdict, Verdict::kPass);
    EXPECT_EQ(DescribePods(result), "backfill 1 running; foreign 1 running; more-pending 1 pending") << name;
  }
}

TEST(Importer, AnswersWhatHappensIfAJobComes) {
  const std::string with_job = Imported("healthy") + "  - {at: 10s, submit: {name: new, queue: root.spark, cpu: 1}}\n";
  // The pod that already waits has reserved the only node.
  EXPECT_THAT(RulesBrokenIn(Play(ParseScenario(with_job))), testing::ElementsAre(Rule::kAskStarved));
  EXPECT_EQ(DescribePods(Play(ParseScenario(with_job + "fixes: [preempt-past-reservations]\n"))),
            "backfill 1 deleted; foreign 1 running; more-pending 1 pending; new 1 running");
}

TEST(Importer, ReplacesEveryNameAndKeepsWhatHappens) {
  const std::string named = Imported("stuck");
  const std::string anonymous = Imported("stuck", true);
  for (const char* name : {"backfill", "report", "huge", "batch", "spark", "etl", "data", "analytics", "node-0"}) {
    EXPECT_THAT(named, testing::HasSubstr(name));
    EXPECT_THAT(anonymous, testing::Not(testing::HasSubstr(name)));
  }
  EXPECT_EQ(Play(ParseScenario(named)).evictions, 1U);
  EXPECT_EQ(Play(ParseScenario(anonymous)).evictions, 1U);
}

}  // namespace
}  // namespace ykchaos
