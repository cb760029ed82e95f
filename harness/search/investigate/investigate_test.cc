#include "harness/search/investigate/investigate.h"

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/search/investigate/log_lines.h"
#include "harness/search/investigate/parting.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kFailedBind = R"(
queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*', queues: [{name: a, resources: {max: {vcore: 9}}}]}]}]}
nodes: [{name: node, cpu: 4}]
steps:
- {at: 0s, submit: {name: web, queue: root.a, cpu: 1, priority: 7}}
- {at: 9s, cordon: {node: node-0}}
faults: [{point: pod.bind, times: 1}]
settle: 5s
)";

TEST(Investigate, TellsWhatIsNeededFromWhatIsNot) {
  const Inquiry inquiry = Investigate({kSimulator}, ParseScenario(kFailedBind), Rule::kPodLost);
  const Investigation& found = inquiry.investigation;
  EXPECT_THAT(found.needed, ElementsAre(HasSubstr("the submit of web at 0s"), HasSubstr("the fault pod.bind")));
  for (const char* idle : {"the cordon at 9s (node: node-0)", "web's priority: 7", "the max of root.a (cpu 9)"})
    EXPECT_THAT(found.not_needed, Contains(idle));
  EXPECT_THAT(found.trigger, HasSubstr("the fault pod.bind"));
  EXPECT_THAT(found.timeline, Contains(testing::Field(&TimelineEntry::text, "CAUSE: " + found.trigger)));
}

TEST(Investigate, SaysWhatAReloadChanges) {
  EXPECT_THAT(
      Investigate({kSimulator}, LoadBundledScenario("deleted-property-stays"), std::nullopt).investigation.needed,
      Contains(HasSubstr("removes the preemption.policy of root.")));
}

TEST(Investigate, FindsNothingOnASchedulerWithTheFix) {
  const Inquiry inquiry = Investigate({kSimulator, {Fix::kRetryBind}}, ParseScenario(kFailedBind), std::nullopt);
  EXPECT_FALSE(inquiry.recording.has_value());
  EXPECT_GT(inquiry.investigation.played, 0U);
}

TEST(WhereRunsPart, LeadsWithABranchThatOnlyFailingRunsTakeAndIgnoresChance) {
  const CoverageMap map = {{{"a.go", "Callee", 0, {{1}}},
                            {"a.go", "Chance", 1, {{10}, {11}}},
                            {"b.go", "Culprit", 3, {{20}, {21}, {23}}},
                            {"b.go", "Same", 6, {{30}}}}};
  const Blocks passing = BlocksFromText("0101011");
  EXPECT_THAT(WhereRunsPart(map, {{BlocksFromText("1111101"), BlocksFromText("1101101")}, {}, {passing}, {passing}}),
              ElementsAre("Culprit (b.go): only the failing run reaches line 21; only the passing run reaches line 23",
                          "Callee (a.go): only the failing run enters it"));
}

TEST(LinesThatMatter, AreThoseThatThePassingRunLacksAndThoseAboutThePod) {
  const std::string uid = "01234567-89ab-cdef-0123-456789abcdef";
  const std::string usual =
      "2026-01-01T00:00:01.000Z\tWARN\tshim\tmain.go:1\tat every start\n"
      "2026-01-01T00:00:02.000Z\tINFO\tshim\ttask.go:2\tnew task\t{\"task\": \"" +
      uid + "\", \"taskAlias\": \"default/web-0\"}\n";
  const std::string log =
      usual + "2026-01-01T00:00:03.000Z\tERROR\tcore\tnode.go:3\tlost it\t{\"key\": \"" + uid + "\"}\n";
  EXPECT_THAT(LinesThatMatter(log, usual, {"web-0"}),
              ElementsAre(HasSubstr("new task"), "00:00:03.000Z ERROR node.go:3 lost it {\"key\": \"web-0\"}"));
  EXPECT_THAT(LinesThatMatter(log, usual, {"web-1"}), Not(Contains(HasSubstr("new task"))));
}

}  // namespace
}  // namespace ykchaos
