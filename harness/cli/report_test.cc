// report and export, as a user meets them.
#include <gmock/gmock.h>

#include "harness/cli/program_fixture.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

TEST_F(Program, ReportsOnADefectOfYourOwnAndOnNothingThatPasses) {
  const std::string sound = R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}
nodes: [{name: node, cpu: 1}]
steps: [{at: 0s, submit: {name: web, queue: root.a, cpu: 1}}]
settle: 5s
)";
  Shell("mkdir ours");
  Write("sound.yaml", sound);
  Write("ours/lost.yaml", sound + "faults: [{point: pod.bind, times: 1}]");
  Write("ours/known.yaml",
        "defects: [{id: OURS-1, title: Our pods get lost, severity: critical, scenario: lost.yaml}]");
  EXPECT_EQ(Shell("ykchaos report OURS-1 sound.yaml --known ours --out o"), 1) << err_;
  EXPECT_THAT(Read("o/bugs/OURS-1.md"), testing::StartsWith("# Our pods get lost\n\n- **Severity:** critical"));
  EXPECT_THAT(Read("o/bugs/OURS-1.md"), HasSubstr("needs ykchaos's proxy"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "o/bugs/sound.md"));
}

TEST_F(Program, ExportsOnlyIntoAnEmptyFolderAndPlaysOnlyOnANamedCluster) {
  ASSERT_EQ(Shell("ykchaos export bind-failure --out o"), 0);
  EXPECT_THAT(err_, HasSubstr("leaves out the fault pod.bind"));
  EXPECT_EQ(Shell("ykchaos export control --out o"), 2);
  EXPECT_EQ(Shell("o/reproduce.sh"), 1);
  EXPECT_THAT(err_, HasSubstr("name the kubectl context"));
}

}  // namespace
}  // namespace ykchaos
