// What the commands write: nothing is lost, and nothing is falsely green.
#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/cli/binary_player.h"
#include "harness/cli/out_folder.h"
#include "harness/cli/program_fixture.h"
#include "harness/scenario/bundled.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Outputs : public Program {
 protected:
  Outputs() {
    Write("queues.yaml", kQueues);
    Write("red.yaml", kRed);
  }

  bool Exists(const std::string& name) const { return std::filesystem::exists(folder_ / name); }

  static constexpr const char* kQueues =
      "partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]\n";
  static constexpr const char* kRed = R"(name: red
queues: queues.yaml
nodes: [{name: n, cpu: 1}]
steps: [{at: 0s, submit: {name: p, queue: root.a, cpu: 1}}]
faults: [{point: pod.bind, times: 1}]
settle: 10s
)";
};

TEST_F(Outputs, AreRefusedWhereTheyAreAnInputUnderAnyName) {
  Write("profile.yaml", "fixes: []\n");
  ASSERT_EQ(Shell("ln -s red.yaml soft && ln red.yaml hard && ln -s . here && cp /bin/true binary && "
                  "cp '" YKCHAOS_SOURCE_DIR "/examples/operator/'*.json ."),
            0);
  for (const std::string command :
       {"shrink red.yaml -o red.yaml", "shrink red.yaml -o soft", "shrink ./soft -o hard",
        "shrink red.yaml -o here/red.yaml", "shrink red.yaml -o queues.yaml", "shrink - -o red.yaml <red.yaml",
        "shrink red.yaml >>red.yaml", "shrink red.yaml --profile profile.yaml -o profile.yaml",
        "import dump.json -o dump.json", "import dump.json --pods pods.json -o pods.json",
        "profile victim-delete-failure --scheduler binary -o binary"}) {
    EXPECT_EQ(Shell("ykchaos " + command), 2) << command;
    EXPECT_THAT(err_, HasSubstr("is an input")) << command;
  }
  EXPECT_EQ(Read("red.yaml"), kRed);
  EXPECT_EQ(Read("queues.yaml"), kQueues);
  EXPECT_EQ(Read("dump.json"), ReadTextFile(YKCHAOS_SOURCE_DIR "/examples/operator/dump.json"));
}

TEST_F(Outputs, AreRefusedWhereAnInputIsAmongTheEarlierResults) {
  ASSERT_EQ(Shell("ykchaos explore --runs 15 --out o"), 0);
  const Scenario scenario = LoadBundledScenario("control");
  OutFolder::AsItIs(folder_ / "o").Keep(scenario, {1, TargetKind::kLive}, {Simulate(scenario, {1})});
  for (const std::string command :
       {"explore --runs 15 --known o", "run o/findings", "merge o", "compare --recordings o"}) {
    EXPECT_EQ(Shell("ykchaos " + command + " --out o"), 2) << command;
    EXPECT_THAT(err_, HasSubstr("is an input")) << command;
    EXPECT_FALSE(Exists("o/earlier"));
  }
  EXPECT_EQ(Shell("ykchaos run red.yaml --out . && exit 9; ykchaos run red.yaml --out ."), 1) << err_;
  EXPECT_EQ(Read("red.yaml"), kRed);
}

TEST_F(Outputs, NeverPassOverAKnownFileOfTheUsers) {
  Write("known.yaml", "version: 1\n");
  EXPECT_EQ(Shell("ykchaos explore --runs 15 --known known.yaml --out ."), 2);
  EXPECT_THAT(err_, HasSubstr("is an input"));
  EXPECT_EQ(Shell("ykchaos run control --out ."), 0);
  EXPECT_EQ(Read("known.yaml"), "version: 1\n");
}

TEST_F(Outputs, MoveOnlyTheFilesThatYkchaosWrote) {
  Write("q.yaml",
        "partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}, "
        "{name: b, resources: {guaranteed: {vcore: 2}}}]}]}]\n");
  const std::string mine = " examples/mine.yaml findings/mine.yaml bugs/mine.md report-2.html";
  ASSERT_EQ(Shell("mkdir examples findings bugs && tee" + mine + " <red.yaml"), 0);
  ASSERT_EQ(Shell("ykchaos explore --queues q.yaml --runs 15 --out . && ykchaos run control --out ."), 0) << err_;
  EXPECT_EQ(Shell("ls" + mine), 0) << err_;
  EXPECT_TRUE(Exists("earlier/1/examples/kept-root-b.yaml"));
  EXPECT_EQ(Shell("ls examples findings | grep yaml"), 0);
  EXPECT_EQ(out_, "mine.yaml\nmine.yaml\n");

  Write("summary.md", "# My notes\n");
  EXPECT_EQ(Shell("ykchaos run control --out ."), 2);
  EXPECT_THAT(err_, HasSubstr("summary.md: ykchaos did not write this file"));
  EXPECT_EQ(Read("summary.md"), "# My notes\n");
}

TEST_F(Outputs, KeepTheirModeAndFollowALink) {
  ASSERT_EQ(
      Shell("mkdir d && echo old >d/private && chmod 640 d/private && ln -s private d/link && ln -s new d/loose && "
            "ykchaos shrink red.yaml -o d/link && ykchaos shrink red.yaml -o d/loose && "
            "stat -c '%a %F' d/private d/link d/loose"),
      0)
      << err_;
  EXPECT_EQ(out_, "640 regular file\n777 symbolic link\n777 symbolic link\n");
  EXPECT_THAT(Read("d/private"), HasSubstr("steps:"));
  EXPECT_EQ(Read("d/new"), Read("d/private"));
  ASSERT_EQ(Shell("echo first; ykchaos shrink red.yaml -o /dev/stdout"), 0);
  EXPECT_EQ(out_, "first\n" + Read("d/new"));
}

TEST_F(Outputs, HoldTheNewestResultsWithTheEarlierOnesAside) {
  ASSERT_EQ(Shell("ykchaos run control --out o && echo mine >o/notes.txt && cp -r o green"), 0);
  ASSERT_EQ(Shell("ykchaos run red.yaml --out o"), 1);
  EXPECT_THAT(Read("o/summary.md"), StartsWith("# ykchaos run: fail"));
  EXPECT_THAT(Read("o/junit.xml"), HasSubstr("<failure"));
  EXPECT_EQ(Shell("diff -r -x notes.txt green o/earlier/1"), 0) << out_;

  ASSERT_EQ(Shell("ykchaos explore --runs 15 --out o"), 0);
  EXPECT_TRUE(Exists("o/earlier/2/bugs/red.md"));
  EXPECT_FALSE(Exists("o/results.json"));
  ASSERT_EQ(Shell("ykchaos run control --out o"), 0);
  EXPECT_EQ(Shell("diff -r -x earlier green o"), 0) << out_;
  EXPECT_TRUE(Exists("o/earlier/3/findings"));
}

TEST_F(Outputs, LeaveNoEarlierPassBehindARunThatIsKilled) {
  ASSERT_EQ(Shell("ykchaos run control --out o"), 0);
  Shell(
      "ykchaos run control --seeds 100000000 --jobs 1 --json --out o >partial & "
      "until grep -q digest partial; do sleep 0.01; done; kill -KILL $!; wait $!");
  EXPECT_FALSE(Exists("o/junit.xml"));
  EXPECT_TRUE(Exists("o/earlier/1/junit.xml"));
}

TEST_F(Outputs, AreWrittenAndNotGreenAfterAnInterruptOrAHangUp) {
  for (const std::string signal : {"TERM", "HUP"}) {
    EXPECT_EQ(Shell("rm -f partial; env --default-signal=HUP ykchaos run control --seeds 100000000 --json --out o "
                    ">partial & until grep -q digest partial; do sleep 0.01; done; kill -" +
                    signal + " $!; wait $!"),
              130);
    EXPECT_THAT(Read("o/summary.md"), StartsWith("# ykchaos run: inconclusive"));
    EXPECT_THAT(Read("o/junit.xml"), HasSubstr("errors=\"1\""));
    EXPECT_THAT(Read("o/results.json"), HasSubstr("\"interrupted\": true"));
  }
}

TEST_F(Outputs, AreWholeAfterThePipeIsClosed) {
  Shell("ykchaos run control red.yaml --seeds 100 --json --out o | head -c 1");
  EXPECT_EQ(nlohmann::json::parse(Read("o/results.json"))["runs"].size(), 200U);
  EXPECT_THAT(Read("o/summary.md"), StartsWith("# ykchaos run: fail"));
}

TEST_F(Outputs, ThatFindNoRoomMeanCouldNotJudge) {
  EXPECT_EQ(Shell("ykchaos shrink red.yaml -o /dev/full"), 125);
  EXPECT_THAT(err_, HasSubstr("No space left"));
  EXPECT_EQ(Shell("ulimit -f 1; ykchaos run control --out o"), 125);
  EXPECT_TRUE(std::filesystem::is_empty(folder_ / "o"));
  EXPECT_EQ(Shell("ykchaos shrink red.yaml -o no/such/folder.yaml"), 2);
}

TEST(Summary, ShowsWhatAPatchChanged) {
  const Exhibit same = {.name = "a", .status = "same"};
  const Exhibit changed = {
      .name = "b", .status = "changed", .notes = {"with the patch: 2 running"}, .is_notable = true};
  const std::string summary = MarkdownSummary(ReportOfScenarios("compare", {same, changed}, false));
  EXPECT_THAT(summary, testing::AllOf(StartsWith("# compare: changed\n"), HasSubstr("with the patch: 2 running")));
  EXPECT_LT(summary.find("| changed |"), summary.find("| same |"));
  EXPECT_THAT(MarkdownSummary(ReportOfScenarios("compare", {same}, false)), StartsWith("# compare: pass\n"));
}

TEST(PullRequestWorkflow, NeedsNothingThatAForkLacks) {
  const std::string workflow = ReadTextFile(YKCHAOS_SOURCE_DIR "/ci/github/ykchaos-pull-request.yml");
  for (const char* context : {"vars.", "secrets."}) EXPECT_THAT(workflow, testing::Not(HasSubstr(context)));
}

TEST(LiveInputs, WithBundledAreThoseOfEveryFolderBesideTheGenerated) {
  const Arguments arguments = {.generate = 2, .profile = "fixed", .bundled = true};
  const std::vector<Input> inputs = LoadBinaryInputs(arguments, BuildChoice(arguments));
  EXPECT_EQ(inputs.size(), LoadBinaryInputs({}, BuildChoice(arguments)).size() + 2);
  EXPECT_TRUE(
      std::ranges::any_of(inputs, [](const Input& input) { return input.argument.find("gang") != std::string::npos; }));
}

}  // namespace
}  // namespace ykchaos
