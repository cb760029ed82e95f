// The simulator stands in for the binary: with other fixes than were declared, or with a crash added.
#include "harness/search/campaign/binary_campaign.h"

#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/binary_report.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/campaign_report.h"
#include "harness/search/campaign/corpus.h"
#include "harness/search/campaign/corpus_folder.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/signs.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

FakeTarget BinaryWith(FixSet fixes, TargetKind kind = TargetKind::kVirtual) {
  return {kind, [fixes](const Scenario& scenario, std::uint64_t seed, FixSet /*declared*/) {
            return Simulate(scenario, {seed + 7, fixes});
          }};
}

Campaign CampaignDeclaring(FixSet fixes) {
  return {{.model = &kSimulator, .build = {.fixes = fixes}, .prediction_seeds = 20}, {.runs = 1, .preempting = 1}};
}

std::vector<std::string> FoundBy(const Campaign& campaign) {
  std::vector<std::string> names;
  for (const Finding* finding : campaign.result.findings.InOrder()) names.push_back(finding->cause.Name());
  return names;
}

// One pod preempts another, and then come the further steps and the rest of the file.
Scenario OnePreemption(const std::string& more) {
  return ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', properties: {preemption.delay: 1s},
                                 queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}]}]}]}
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: low, queue: root.a, cpu: 1, count: 2}}
- {at: 5s, submit: {name: high, queue: root.b, cpu: 1}}
)" + more);
}

constexpr const char* kFailedDelete = "faults: [{point: pod.delete, times: 1}]\nsettle: 20s";

TEST(BinaryCampaign, ConfirmsTheModelsFindingsAndReportsTheRestAsDrift) {
  Campaign campaign = CampaignDeclaring({});
  Findings& findings = campaign.result.findings;
  findings.Add(MakeFinding(kSimulator, OnePreemption(kFailedDelete), {}, {Rule::kVictimNotDeleted}, false));
  findings.Add(MakeFinding(kSimulator, LoadBundledScenario("idle-room-ignored"), {}, {Rule::kAskStarved}, false));
  findings.Add({{.rule = Rule::kDoubleCount}, OnePreemption("")});
  PlayCampaignOnBinary(campaign, BinaryWith({Fix::kCountIdleRoom}), {.jobs = 2});
  ASSERT_EQ(findings.InOrder().size(), 2U);
  EXPECT_EQ(findings.InOrder()[0]->confirmation.Describe(), "confirmed (1 of 1)");
  EXPECT_EQ(findings.InOrder()[1]->confirmation.Describe(), "not reproduced (0 of 3)");
  EXPECT_EQ(campaign.result.drift.count, 2U);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
}

TEST(BinaryCampaign, PutsAFailureThatTheModelHasTooDownToItsDefect) {
  Campaign campaign = CampaignDeclaring({});
  PlayCampaignOnBinary(campaign, BinaryWith({}), {.corpus = {OnePreemption(kFailedDelete)}});
  EXPECT_THAT(FoundBy(campaign), ElementsAre("victim-not-deleted-YUNIKORN-3382"));
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
}

TEST(BinaryCampaign, KeepsItsOtherFindingsAfterAFaultOfItsOwn) {
  const FakeTarget model(kSimulator.kind(), [](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    if (scenario.name == "idle-room-ignored") throw std::logic_error("a check has failed");
    return Simulate(scenario, {seed, fixes});
  });
  Campaign campaign = CampaignDeclaring({});
  campaign.plan.model = &model;
  PlayCampaignOnBinary(campaign, BinaryWith({}),
                       {.corpus = {LoadBundledScenario("idle-room-ignored"), OnePreemption(kFailedDelete)}});
  EXPECT_THAT(FoundBy(campaign), ElementsAre("victim-not-deleted-YUNIKORN-3382"));
  EXPECT_THAT(campaign.result.own_faults.kept,
              ElementsAre(testing::Field(&Incident::message, HasSubstr("a check has failed"))));
  EXPECT_NE(VerdictOf(campaign), Verdict::kRedByDesign);
}

TEST(BinaryCampaign, ShrinksARegressionOnceAndConfirmsItLive) {
  Campaign campaign = CampaignDeclaring({Fix::kRetryDelete});
  const FakeTarget live = BinaryWith({}, TargetKind::kLive);
  PlayCampaignOnBinary(
      campaign, BinaryWith({}),
      {.corpus = {OnePreemption(std::string("- {at: 2h, update: {pods: '*'}}\n") + kFailedDelete),
                  OnePreemption(
                      std::string("- {at: 1s, cordon: {node: node-0}}\n- {at: 2s, uncordon: {node: node-0}}\n") +
                      kFailedDelete)},
       .live = &live});
  const Campaign stored = CampaignFromJson(CampaignToJson(campaign), "stored", kSimulator);
  ASSERT_THAT(FoundBy(stored), ElementsAre("victim-not-deleted-with-pod-delete-fault-victims"));
  const Finding& finding = *stored.result.findings.InOrder()[0];
  EXPECT_EQ(CountPods(finding.scenario), 2);
  EXPECT_EQ(finding.confirmation.Describe(), "confirmed (20 of 20)");
  EXPECT_EQ(finding.live.Describe(), "confirmed (1 of 1)");
  EXPECT_EQ(VerdictOf(stored), Verdict::kFail);
  EXPECT_THAT(ReportOn(stored).exhibits[0].explanation, HasSubstr("is marked as preempted"));
  Cause less_shrunk = finding.cause;
  less_shrunk.needs.insert("restart");
  EXPECT_TRUE(IsKnown(less_shrunk, KnownAfter(stored)));
}

TEST(BinaryCampaign, ReportsApartWhatShowsOnlyInVirtualTime) {
  Campaign campaign = CampaignDeclaring({Fix::kRetryDelete});
  const FakeTarget live = BinaryWith({Fix::kRetryDelete}, TargetKind::kLive);
  PlayCampaignOnBinary(campaign, BinaryWith({}), {.corpus = {OnePreemption(kFailedDelete)}, .live = &live});
  EXPECT_THAT(OnlyVirtualSection(campaign.result).lines, ElementsAre(HasSubstr("in none of 3 live")));
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
}

TEST(BinaryCampaign, TakesWhatTheBinaryDoesOnlyOnceForDrift) {
  Campaign campaign = CampaignDeclaring({Fix::kRetryDelete});
  // Each batch of runs has a new worker process, which sees what this one has counted.
  int batches = 0;
  const FakeTarget flaky(TargetKind::kVirtual, [&](const Scenario& scenario, std::uint64_t seed, FixSet declared) {
    return Simulate(scenario, {seed, batches == 0 ? FixSet() : declared});
  });
  PlayCampaignOnBinary(
      campaign, flaky,
      {.corpus = {OnePreemption(kFailedDelete)}, .on_progress = [&](const std::string&) { ++batches; }});
  EXPECT_THAT(FoundBy(campaign), IsEmpty());
  EXPECT_THAT(campaign.result.drift.kept, ElementsAre(testing::Field(&Incident::message, HasSubstr("once"))));
}

// The binary lacks the declared fix of a failed delete, and logs two lines about the victim or the pod `pods_on` from
// it.
Campaign CampaignOnLeakThatLogs(const std::string& defect, std::uint32_t pods_on) {
  Campaign campaign = CampaignDeclaring({Fix::kRetryDelete});
  campaign.accepted = ReadKnownFindings("defects: [{title: A leak, " + defect + "}]", "known");
  const FakeTarget binary(
      TargetKind::kVirtual, [pods_on](const Scenario& scenario, std::uint64_t seed, FixSet /*fixes*/) {
        Recording recording = Simulate(scenario, {seed, {}});
        const auto marked = std::ranges::find(recording.history.events, EventKind::kMarked, &Event::kind);
        if (marked == recording.history.events.end()) return recording;
        for (const PodId any : recording.history.roster.pods().ids())
          recording.log.pod_names.push_back({fmt::format("uid-{}", any.value), fmt::format("name-{}", any.value)});
        recording.log.text =
            fmt::format("deleting 'uid-{0}' of low\nother news\ngave up on 'name-{0}'\n", marked->pod.value + pods_on);
        return recording;
      });
  PlayCampaignOnBinary(campaign, binary, {.corpus = {OnePreemption(kFailedDelete)}});
  return CampaignFromJson(CampaignToJson(campaign), "stored", kSimulator);
}

constexpr const char* kSignOfLeak =
    R"(signs: [{rules: victim-not-deleted, log: ["deleting 'POD' of APP", "gave*'POD'"]}])";

TEST(BinaryCampaign, KnowsADefectByItsSignWithoutShrinking) {
  const Campaign campaign = CampaignOnLeakThatLogs(std::string("id: fork/leak, ") + kSignOfLeak, 0);
  EXPECT_THAT(FoundBy(campaign), ElementsAre("victim-not-deleted-fork-leak"));
  EXPECT_EQ(campaign.result.live_runs, 1U);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
}

TEST(BinaryCampaign, TakesNoSignOfAnotherPodOrRuleOrOrderOrOfADeclaredFix) {
  for (const auto& [defect, pod] : std::vector<std::pair<std::string, std::uint32_t>>{
           {std::string("id: leak, ") + kSignOfLeak, 1},
           {"id: leak, signs: [{rules: double-count, log: deleting}]", 0},
           {"id: leak, signs: [{rules: victim-not-deleted, log: [gave up, deleting]}]", 0},
           {std::string("id: YUNIKORN-3382, ") + kSignOfLeak, 0}}) {
    const Campaign campaign = CampaignOnLeakThatLogs(defect, pod);
    EXPECT_THAT(FoundBy(campaign), ElementsAre("victim-not-deleted-with-pod-delete-fault-victims")) << defect;
    EXPECT_EQ(VerdictOf(campaign), Verdict::kFail);
  }
}

// "leak" if a run with a wrong total and this log has a sign with these keys. The log calls the pods uid-0, uid-1, ...
std::string DefectOfWrongTotal(const std::string& sign_keys, const std::string& log) {
  const KnownFindings known = ReadKnownFindings(
      "defects: [{id: leak, title: A leak, signs: [{rules: total-mismatch, " + sign_keys + "}]}]", "known");
  Recording recording = Simulate(LoadBundledScenario("victim-is-resized"), {});
  for (const PodId pod : recording.history.roster.pods().ids())
    recording.log.pod_names.push_back({fmt::format("uid-{}", pod.value)});
  recording.log.text = log;
  return DefectBySign(recording, Rule::kTotalMismatch, known, {});
}

TEST(Signs, OfAWrongTotalMayBeAboutAnyOnePod) {
  const std::string sign = "log: [removed POD, marked POD]";
  EXPECT_EQ(DefectOfWrongTotal(sign, "removed uid-1\nmarked uid-1\n"), "leak");
  EXPECT_EQ(DefectOfWrongTotal(sign, "removed uid-0\nmarked uid-1\n"), "");
}

TEST(Signs, AreRuledOutByALineAboutTheSamePodAnywhereInTheLog) {
  const std::string sign = "log: marked POD, notInLog: freed POD";
  EXPECT_EQ(DefectOfWrongTotal(sign, "marked uid-1\nfreed uid-0\n"), "leak");
  EXPECT_EQ(DefectOfWrongTotal(sign, "marked uid-1\nfreed uid-1\n"), "");
  EXPECT_EQ(DefectOfWrongTotal(sign, "freed uid-1\nmarked uid-1\n"), "");
}

TEST(BinaryCampaign, ShrinksADefectWhoseSignIsBackInAReleaseThatHasFixedIt) {
  const Campaign campaign = CampaignOnLeakThatLogs(std::string("id: leak, fixedIn: 1.9.0, ") + kSignOfLeak, 0);
  ASSERT_THAT(FoundBy(campaign), ElementsAre("victim-not-deleted-leak"));
  const Finding& finding = *campaign.result.findings.InOrder()[0];
  EXPECT_EQ(CountPods(finding.scenario), 2);
  EXPECT_EQ(StandingOf(finding, campaign.accepted), Standing::kBack);
}

TEST(Findings, HaveOneForADefectThatBothTheModelAndASignHaveShown) {
  Findings findings;
  findings.Add({{.only_live = true, .rule = Rule::kPodLost, .defect = "YUNIKORN-3382"}, OnePreemption("")});
  findings.Add({{.only_live = true, .rule = Rule::kDoubleCount, .defect = "YUNIKORN-3382"}, OnePreemption("")});
  EXPECT_EQ(findings.InOrder().size(), 1U);
  findings.Add({{.cure = {Fix::kRetryDelete}, .rule = Rule::kVictimNotDeleted}, OnePreemption("")});
  ASSERT_EQ(findings.InOrder().size(), 1U);
  EXPECT_FALSE(findings.InOrder()[0]->cause.only_live);
}

// It crashes at one line for an update, and at another of the same function for a cordon.
Recording PlayAndCrash(const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  Recording recording = Simulate(scenario, {seed, fixes});
  const bool has_update = !ActionsOf<ChangePods>(scenario).empty();
  if (!has_update && ActionsOf<ChangeNode>(scenario).empty()) return recording;
  History& history = recording.history;
  history.events.push_back({.kind = EventKind::kSchedulerBroke,
                            .detail = Detail(Breakdown::kCrash),
                            .other = static_cast<std::uint32_t>(history.notes.size()),
                            .at = recording.snapshot.at});
  history.notes.push_back(fmt::format("it exited\nyunikorn/tree.Walk()\n\t/src/walk.go:{} +0x1\n", has_update ? 1 : 2));
  return recording;
}

TEST(BinaryCampaign, MakesTwoFindingsOfCrashesAtTwoPlaces) {
  Campaign campaign = CampaignDeclaring({});
  const std::string update = "- {at: 9s, update: {pods: '*'}}\n";
  const std::string cordon = "- {at: 9s, cordon: {node: node-0}}\n";
  PlayCampaignOnBinary(
      campaign, FakeTarget(TargetKind::kVirtual, PlayAndCrash),
      {.corpus = {OnePreemption(update + cordon), OnePreemption(cordon), OnePreemption(cordon + cordon)}});
  const std::vector<const Finding*> findings = campaign.result.findings.InOrder();
  ASSERT_THAT(FoundBy(campaign), ElementsAre("scheduler-crashed-in-tree-Walk", "scheduler-crashed-in-tree-Walk"));
  EXPECT_EQ(findings[0]->cause.place.line, "walk.go:1");
  EXPECT_EQ(ActionsOf<ChangePods>(findings[0]->scenario).size(), 1U);
  EXPECT_EQ(ActionsOf<ChangeNode>(findings[1]->scenario).size(), 1U);
}

// The model's probes serve as the blocks of one function each.
Recording PlayWithBlocks(const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  Recording recording = Simulate(scenario, {seed + 7, fixes});
  for (const ProbeInfo& probe : kProbeTable) recording.blocks.push_back(recording.probes.Has(probe.id));
  return recording;
}

TEST(BinaryCampaign, IsGreenOnASoundBinaryAndKeepsWhatItReached) {
  Campaign campaign = CampaignDeclaring({});
  CoverageMap& map = campaign.result.coverage;
  for (const ProbeInfo& probe : kProbeTable)
    map.functions.push_back({"scheduler/model.go", std::string(probe.name), map.CountBlocks(), {{1, 2}}});
  const GrownCorpus grown =
      PlayCampaignOnBinary(campaign, FakeTarget(TargetKind::kVirtual, PlayWithBlocks), {.jobs = 2, .fresh = 36});
  EXPECT_TRUE(IsAsExpected(VerdictOf(campaign))) << testing::PrintToString(FoundBy(campaign));
  EXPECT_EQ(campaign.result.fresh_live_scenarios, 36U);
  EXPECT_GT(grown.scenarios.size(), 5U);
  const std::string page = CoveragePage(CampaignFromJson(CampaignToJson(campaign), "stored", kSimulator).result);
  EXPECT_THAT(page, HasSubstr("    stale-reservation\n"));
  EXPECT_THAT(page, testing::Not(HasSubstr("reserved-ask-placed")));
}

TEST(Corpus, KeepsTheSimplestScenarioOfAFeatureAndPrefersTheRarest) {
  Corpus corpus;
  const auto observe = [&](const std::string& name, const std::string& more, const Blocks& blocks) {
    BinaryRun run = {.scenario = OnePreemption(more + "name: " + name), .recording = Simulate(OnePreemption(""), {})};
    run.recording.blocks = blocks;
    corpus.Observe(run);
  };
  const std::string step = "- {at: 9s, restart: {}}\n";
  observe("replaced", step, {true, false});
  for (int i = 0; i < 30; ++i) observe("plain", "", {true, false});
  observe("rare", step, {true, true});
  EXPECT_THAT(corpus.Scenarios(),
              ElementsAre(testing::Field(&Scenario::name, "plain"), testing::Field(&Scenario::name, "rare")));
  int rare = 0;
  for (std::uint64_t i = 0; i < 10; ++i) rare += corpus.Choose(Draw(i))->name == "rare" ? 1 : 0;
  EXPECT_GT(rare, 3);
}

TEST(CorpusFolder, DeletesOnlyItsOwnFilesThatWerePlayedAndReplaced) {
  const std::filesystem::path path = testing::TempDir() + "corpus-" + std::to_string(getpid());
  const auto names = [&] {
    const CorpusFolder folder(path);
    std::vector<std::string> found;
    for (const Scenario& scenario : folder.scenarios()) found.push_back(scenario.name);
    return found;
  };
  CorpusFolder(path).Update({OnePreemption("name: old")}, 0);
  WriteTextFile(path / "mine.yaml", ScenarioText(OnePreemption("name: mine")));
  CorpusFolder(path).Update({OnePreemption("name: new")}, 0);
  EXPECT_THAT(names(), testing::UnorderedElementsAre("old", "new", "mine"));
  CorpusFolder(path).Update({OnePreemption("name: new")}, 3);
  EXPECT_THAT(names(), testing::UnorderedElementsAre("new", "mine"));
  std::filesystem::remove_all(path);
}

}  // namespace
}  // namespace ykchaos
