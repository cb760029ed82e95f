// The simulator stands in for the binaries. Another seed stands for a build that draws its random numbers differently.
#include "harness/search/gate/gate.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/search/gate/difference.h"
#include "harness/search/gate/side_by_side.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

// Two nodes, of which the fair policy fills both and binpacking one.
Scenario TwoNodes() {
  return ParseScenario(R"(
name: two-nodes
queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*', queues: [{name: a}, {name: b}]}]}]}
nodes: [{name: node, count: 2, cpu: 8}]
steps:
- {at: 0s, submit: {name: first, queue: root.a, count: 4, cpu: 1}}
- {at: 9s, submit: {name: second, queue: root.b, count: 2, cpu: 1}}
)");
}

FakeTarget Edited(const std::function<void(Recording&, std::uint64_t seed)>& edit) {
  return {TargetKind::kVirtual, [edit](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
            Recording recording = kSimulator.Play(scenario, seed, fixes);
            edit(recording, seed);
            return recording;
          }};
}

GateCase Gated(const Scenario& scenario, const Contender& patched, const Contender& base = {&kSimulator}) {
  const GatePlan plan = {.contenders = {patched, base},
                         .scenarios = 1,
                         .scenario_at = [&](std::size_t) { return scenario; },
                         .required = 1};
  return RunGate(plan).cases[0];
}

FixSet FixOf(const char* name) {
  FixSet fixes;
  fixes.Add(kFixes.Parse(name));
  return fixes;
}

TEST(Gate, PlaysOnePairWhereTheRunsAreEqual) {
  const GateCase played = Gated(LoadBundledScenario("victim-delete-failure"), {&kSimulator});
  EXPECT_EQ(played.ruling, Ruling::kSame);
  EXPECT_EQ(played.evidence.pairs(), 1U);
}

TEST(Gate, CallsAFixBetterAndItsLossWorse) {
  const Scenario scenario = LoadBundledScenario("victim-delete-failure");
  const Contender fixed = {&kSimulator, FixOf("YUNIKORN-3382")};
  EXPECT_EQ(Gated(scenario, fixed).ruling, Ruling::kBetter);
  const GateCase worse = Gated(scenario, {&kSimulator}, fixed);
  ASSERT_EQ(worse.ruling, Ruling::kWorse);
  EXPECT_TRUE(worse.proved.front().IsHarm());
  EXPECT_TRUE(worse.base.breaches.empty());
}

TEST(Gate, TakesOtherRandomNumbersForChance) {
  const FakeTarget rebuilt(TargetKind::kVirtual, [](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    return kSimulator.Play(scenario, seed + 1'000'000, fixes);
  });
  for (const char* name : {"control", "victim-delete-failure"}) {
    const GateCase played = Gated(LoadBundledScenario(name), {&rebuilt});
    EXPECT_TRUE(played.evidence.HasGaps()) << name;
    EXPECT_EQ(played.ruling, Ruling::kSame) << name;
  }
}

TEST(Gate, FindsShrinksAndShowsAnotherChoiceOfNodeAmidChance) {
  const FakeTarget packs(TargetKind::kVirtual, [](Scenario scenario, std::uint64_t seed, FixSet fixes) {
    QueueConfig config = *scenario.queues;
    config.partitions[0].node_sort_type = "binpacking";
    scenario.queues = std::make_shared<const QueueConfig>(config);
    return kSimulator.Play(scenario, seed + 1'000'000, fixes);
  });
  const GateCase played = Gated(TwoNodes(), {&packs});
  ASSERT_EQ(played.ruling, Ruling::kChanged);
  const Leaning& lead = played.proved.front();
  EXPECT_EQ(lead.gap.trait.aspect, Aspect::kNodes);

  const Contenders contenders = {{&packs}, {&kSimulator}};
  const Scenario small = ShrinkDifference(contenders, TwoNodes(), lead, GateDeadline::max()).value_or(TwoNodes());
  EXPECT_EQ(CountPods(small), 2U);
  std::string text;
  const std::vector<std::optional<ShownPair>> pairs = ShowDifferences(contenders, {{small, lead}});
  if (const std::optional<ShownPair>& shown = pairs[0])
    text = SideBySide(shown->base.recording.history, shown->patched.recording.history, lead.gap.trait);
  EXPECT_THAT(text, testing::ContainsRegex("places first-. on node-1 +. .*places first-. on node-0"));
}

TEST(Gate, SeesALaterTimeButNotAMoment) {
  const auto later_by = [](Duration delay) {
    return Edited([delay](Recording& recording, std::uint64_t) {
      for (Event& event : recording.history.events) event.at += event.at > 10s ? delay : 0s;
    });
  };
  const FakeTarget a_tick = later_by(1s);
  const GateCase played = Gated(TwoNodes(), {&a_tick});
  ASSERT_EQ(played.ruling, Ruling::kChanged);
  EXPECT_EQ(played.proved.front().gap.trait.aspect, Aspect::kTiming);
  const FakeTarget a_poll = later_by(100ms);
  EXPECT_EQ(Gated(TwoNodes(), {&a_poll}).ruling, Ruling::kSame);
}

TEST(Gate, ProvesATotalThatDiffersOnlyOnSomeSeeds) {
  const FakeTarget sometimes = Edited([](Recording& recording, std::uint64_t seed) {
    if (seed % 4 == 1) recording.published[{false, "headroom", "the headroom of root.a"}] = 1;
  });
  const GateCase played = Gated(TwoNodes(), {&sometimes});
  ASSERT_EQ(played.ruling, Ruling::kChanged);
  EXPECT_EQ(played.proved.front().gap.trait.what, "the headroom of root.a");
}

TEST(Gate, TellsAPatchThatCannotStartFromARunThatCannotBeJudged) {
  const FakeTarget dead = Edited([](Recording& recording, std::uint64_t) { recording.doubt = kDidNotStart; });
  const FakeTarget overloaded = Edited([](Recording& recording, std::uint64_t) { recording.doubt = "overloaded"; });
  EXPECT_EQ(Gated(TwoNodes(), {&dead}).ruling, Ruling::kWorse);
  EXPECT_EQ(Gated(TwoNodes(), {&dead}, {&dead}).ruling, Ruling::kInconclusive);
  const GateCase played = Gated(TwoNodes(), {&overloaded});
  EXPECT_EQ(played.ruling, Ruling::kInconclusive);
  EXPECT_THAT(played.doubt, HasSubstr("with the patch, overloaded"));
}

TEST(Gate, DoesNotPassAScenarioThatWasAskedForAndHadNoTurn) {
  const GatePlan plan = {.contenders = {{&kSimulator}, {&kSimulator}},
                         .scenarios = 2,
                         .scenario_at = [](std::size_t) { return TwoNodes(); },
                         .required = 1,
                         .deadline = std::chrono::steady_clock::now()};
  const GateResult result = RunGate(plan);
  EXPECT_EQ(result.cases[0].ruling, Ruling::kInconclusive);
  EXPECT_EQ(result.cases[0].scenario.name, "two-nodes");
  EXPECT_EQ(result.cases[1].ruling, Ruling::kNotPlayed);
}

TEST(Gate, FindsTheOneScenarioAmongManyThatAFixChanges) {
  const GatePlan plan = {.contenders = {{&kSimulator}, {&kSimulator, FixOf("YUNIKORN-3382")}, Aspect::kTotals, 2},
                         .scenarios = 40,
                         .scenario_at = [](std::size_t index) {
                           return index == 30 ? LoadBundledScenario("victim-delete-failure") : TwoNodes();
                         }};
  const GateResult result = RunGate(plan);
  EXPECT_EQ(result.cases[30].ruling, Ruling::kWorse);
  EXPECT_EQ(std::ranges::count(result.cases, Ruling::kSame, &GateCase::ruling), 39);
}

TEST(PairEvidence, DiscountsALeadOnlyInAnAspectThatIsFullOfChance) {
  PairEvidence evidence;
  for (int seed = 0; seed < 4; ++seed) {
    RunPair pair = {.gaps = {{{Aspect::kOutcome, "", "steady"}, 1, 0}, {{Aspect::kNodes, "", "lucky"}, 1, 0}}};
    for (int pod = 0; pod < 15; ++pod)
      pair.gaps.push_back({{Aspect::kNodes, "by pod", std::to_string(pod)}, seed % 2 == 0 ? 0.0 : 2.0, 1});
    evidence.Add(pair);
  }
  const std::vector<Leaning> leanings = evidence.Leanings();
  EXPECT_EQ(evidence.LeadOverChance(leanings[0]), 4);
  EXPECT_EQ(evidence.LeadOverChance(leanings[1]), 0);
}

// Ville's inequality allows 1 in 100 of the fair coins to reach odds of 100.
TEST(PairEvidence, SeldomGivesHighOddsToAFairCoinAndAlwaysToABentOne) {
  const auto reaching = [](int heads_in_ten) {
    std::mt19937 random(3386);  // NOLINT(bugprone-random-generator-seed): a test repeats itself.
    int reached = 0;
    for (int coin = 0; coin < 1000; ++coin) {
      Leaning leaning;
      while (leaning.agreeing + leaning.opposing < 100 && leaning.LogOdds() < std::log2(100))
        ++(static_cast<int>(random() % 10) < heads_in_ten ? leaning.agreeing : leaning.opposing);
      reached += leaning.LogOdds() >= std::log2(100) ? 1 : 0;
    }
    return reached;
  };
  EXPECT_LE(reaching(5), 10);
  EXPECT_EQ(reaching(9), 1000);
}

}  // namespace
}  // namespace ykchaos
