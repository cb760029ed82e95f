// Each kind of harm beside its sound twin. An example must show, when it is played, what the verdict says of it.
#include "harness/operator/guarantees/config_verdict.h"

#include <ostream>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/draws.h"
#include "harness/operator/guarantees/evidence.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/sim/play.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// $4 is short for a guarantee of 4 CPUs.
std::string ConfigText(std::string queues, const std::string& root = "submitacl: '*'",
                       const std::string& partition = "") {
  for (std::size_t at = queues.find('$'); at != std::string::npos; at = queues.find('$'))
    queues.replace(at, 2, fmt::format("resources: {{guaranteed: {{vcore: {}}}}}", queues[at + 1]));
  return fmt::format("partitions: [{{name: default, {} queues: [{{name: root, {}, queues: [\n{}]}}]}}]\n", partition,
                     root, queues);
}

ConfigVerdict VerdictOn(const std::string& text, FixSet fixes = {}) {
  ResourceTypes types;
  const FoundConfig found = FindQueueConfig(text, "queues.yaml", types);
  return JudgeConfig(found.config, types, fixes);
}

std::string EndOf(const Example& example) { return OutcomeOf(Play(ParseScenario(example.scenario))); }

constexpr const char* kClaimFallsShort = "claim[^;]*(pending|failed)";

struct Twins {
  std::string name;
  // The config has a @ where the two differ.
  std::string config;
  std::string harmful;
  std::string sound;
  std::string blamed;
  Harm harm = Harm::kDenied;
};

void PrintTo(const Twins& twins, std::ostream* out) { *out << twins.name; }

std::string With(std::string config, const std::string& part) { return config.replace(config.find('@'), 1, part); }

const std::string kDisabled = "properties: {preemption.policy: disabled}";
const std::string kFence = "properties: {preemption.policy: fence}";
const std::string kCapped = "resources: {guaranteed: {vcore: 4}, max: {vcore: 4}}";
const std::string kBorrows = "resources: {guaranteed: {vcore: 4}, max: {vcore: 5}}";
const std::string kCreates = "placementrules: [{name: provided, create: true}],";

const std::vector<Twins> kTwins = {
    {"Disabled", ConfigText("{name: web, $4}, {name: lab, @}"), kDisabled, kFence, "disabled on root.lab"},
    {"DisabledAndCapped", ConfigText("{name: web, $4}, {name: lab, @, " + kDisabled + "}"), kBorrows, kCapped,
     "disabled on root.lab"},
    {"DisabledIsInherited", ConfigText("{name: web, $4}, {name: p, " + kDisabled + ", queues: [{name: lab, @}]}"), "",
     "properties: {preemption.policy: default}", "disabled on root.p"},
    {"DisabledWithinAParentsSlack",
     ConfigText("{name: p, $8, queues: [{name: web, $4}, {name: lab, resources: {max: {vcore: @}}, " + kDisabled +
                "}]}, {name: z}"),
     "5", "4", "disabled on root.p.lab"},
    {"PartitionOff",
     ConfigText("{name: web, " + kCapped + "}, {name: lab, @}", "submitacl: '*'", "preemption: {enabled: false},"),
     kBorrows, kCapped, "preemption.enabled: false"},
    {"RivalsOffset", ConfigText("{name: web, $4}, {name: lab, properties: {priority.offset: @}}"), "1", "-1",
     "offset: 1 on root.lab"},
    {"ParentsOffset", ConfigText("{name: p, properties: {priority.offset: @}, queues: [{name: web, $4}]}, {name: lab}"),
     "-7", "7", "offset: -7 on root.p"},
    {"SharedOffset", ConfigText("{name: p, properties: {priority.offset: @}, queues: [{name: web, $4}, {name: lab}]}"),
     "-7", "7", "offset: -7 on root.p"},
    {"PriorityFenceHidesAnOffset",
     ConfigText(
         "{name: p, properties: {priority.policy: @}, queues: [{name: web, $4, properties: {priority.offset: 9}}]},"
         "{name: lab, properties: {priority.offset: 5}}"),
     "fence", "default", "priority.policy: fence on root.p"},
    {"Fence", ConfigText("{name: p, " + kFence + ", queues: [{name: web, $4}, {name: idle}]}, {name: lab, @}"),
     kBorrows, kCapped, "fence on root.p"},
    {"ParentsGuarantee", ConfigText("{name: p, $8, queues: [{name: x}, {name: y}]}, {name: lab, @}"), kDisabled, "",
     "disabled on root.lab"},
    {"ParentsMax",
     ConfigText("{name: p, resources: {max: {vcore: 4}}, queues: [{name: web, $4}, {name: lab, @}]}, {name: z, $8}"),
     kDisabled, "", "disabled on root.p.lab"},
    {"OnlyUsersLimit",
     ConfigText("{name: web, $4, submitacl: '@', limits: [{users: ['*'], maxresources: {vcore: 2}}]}", "parent: true"),
     "ann", "ann,bob", "the limit for the user *"},
    {"GroupLimit",
     ConfigText("{name: web, $4, submitacl: ' dev', limits: [{groups: [dev], maxresources: {vcore: @}}]}",
                "parent: true"),
     "3", "4", "the limit for the group dev"},
    {"SharedGroupLimit",
     ConfigText("{name: web, $4}, {name: lab, $4}",
                "submitacl: ' dev', limits: [{groups: [dev], maxresources: {vcore: @}}]"),
     "6", "99", "the limit for the group dev"},
    {"FewApplicationsOfLimitedUsers",
     ConfigText("{name: web, $4, maxapplications: @, limits: [{users: ['*'], maxresources: {vcore: 1}}]}"), "3", "4",
     "maxapplications: 3 on root.web"},
    {"SiblingUsesUpApplications",
     ConfigText("{name: web, $4, maxapplications: 2}, {name: lab, maxapplications: @}",
                "submitacl: '*', maxapplications: 5"),
     "5", "4", "maxapplications: 5 on root"},
    {"TemplateIsDisabled",
     ConfigText("{name: web, $4}, {name: ns, parent: true, childtemplate: {@}}", "submitacl: '*'", kCreates), kDisabled,
     "", "in the childtemplate of root.ns"},
    {"ManySmallDynamicQueues",
     ConfigText(
         "{name: p, $8, queues: [{name: web, $2}, {name: ns, parent: true, childtemplate: {resources: {max: {vcore: "
         "1}}, @}}]}",
         "submitacl: '*'",
         "placementrules: [{name: provided}, {name: user, create: true, parent: {name: fixed, value: root.p.ns}}],"),
     kDisabled, "", "in the childtemplate of root.p.ns"},
    {"TemplatesGuarantee",
     ConfigText("{name: ns, parent: true, childtemplate: {$2}}, {name: lab, @}", "submitacl: '*'", kCreates), kDisabled,
     "", "disabled on root.lab"},
    {"GpusLeftOut",
     ConfigText("{name: ml, resources: {guaranteed: {vcore: 4, example.com/gpu: 4}}}, {name: web, resources: "
                "{guaranteed: {vcore: 4@}}}"),
     "", ", example.com/gpu: 0", "no example.com/gpu on root.web"},
    {"MemoryAlone", ConfigText("{name: web, resources: {guaranteed: {memory: 3Ti}}}, {name: lab, @}"), kDisabled, "",
     "disabled on root.lab"},
    {"MisspeltGuarantee", ConfigText("{name: web, $4}, {name: lab, resources: {guaranteed: {@: 4}}}"), "vcores",
     "vcore", "guaranteed vcores: 4 on root.lab"},
    {"MemoryWithNoUnit", ConfigText("{name: web, resources: {guaranteed: {vcore: 4, memory: @}}}, {name: lab}"), "8000",
     "8000M", "memory: 8000 on root.web"},
    {"OddAmounts",
     ConfigText(
         "{name: web, resources: {guaranteed: {vcore: 1009}}}, {name: big, resources: {guaranteed: {vcore: 7333m}}},"
         "{name: lab, resources: {max: {vcore: 1}}, @}"),
     kDisabled, "", "disabled on root.lab"},
    {"NoAcl", ConfigText("{name: web, $4, @}, {name: lab, submitacl: '*'}", "parent: true"), "", "adminacl: ' ops'",
     "no submitacl on or below root.web", Harm::kUnreachable},
    {"FilterKeepsItsUsersOut",
     ConfigText("{name: web, $4, submitacl: svc-abc}", "parent: true",
                "placementrules: [{name: provided, filter: {type: @, users: ['^svc-[a-c]{3}$']}}],"),
     "deny", "allow", "placementrules", Harm::kUnreachable},
    {"Prefix", ConfigText("{name: web, $4}, {name: @, $4}, {name: lab}"), "web2", "shop", "prefix of root.web2",
     Harm::kLost},
    {"PrefixOfAParent", ConfigText("{name: web, $4}, {name: @, queues: [{name: x, $4}]}"), "webs", "shop",
     "prefix of root.webs.x", Harm::kLost},
};

class Config : public testing::TestWithParam<Twins> {};

TEST_P(Config, IsBlamedForItsHarmWithAdviceAndAnExample) {
  const ConfigVerdict verdict = VerdictOn(With(GetParam().config, GetParam().harmful));
  ASSERT_EQ(verdict.problems.size(), 1U);
  const ConfigProblem& problem = verdict.problems[0];
  EXPECT_EQ(problem.harm, GetParam().harm);
  EXPECT_THAT(problem.causes, Contains(Field(&ConfigProblem::Cause::setting, HasSubstr(GetParam().blamed))));
  EXPECT_THAT(problem.advice, Not(IsEmpty()));
  ASSERT_FALSE(problem.example.scenario.empty());
  if (problem.harm == Harm::kLost) {
    EXPECT_THAT(RulesBrokenIn(Play(ParseScenario(problem.example.scenario))), Contains(Rule::kVictimBelowGuarantee));
  } else {
    EXPECT_THAT(EndOf(problem.example), ContainsRegex(kClaimFallsShort));
  }
}

TEST_P(Config, PassesOnceItIsSound) {
  const ConfigVerdict verdict = VerdictOn(With(GetParam().config, GetParam().sound));
  ASSERT_TRUE(verdict.problems.empty()) << verdict.problems[0].effect;
  ASSERT_EQ(verdict.examples.size(), 1U);
  EXPECT_THAT(EndOf(verdict.examples[0]), testing::AllOf(HasSubstr("claim"), Not(ContainsRegex(kClaimFallsShort))));
}

INSTANTIATE_TEST_SUITE_P(Each, Config, testing::ValuesIn(kTwins), [](const auto& twins) { return twins.param.name; });

TEST(ConfigVerdict, NamesTheSettingsOwnLine) {
  const ConfigVerdict verdict =
      VerdictOn(ConfigText("{name: web, $4},\n{name: lab,\nproperties: {\npriority.offset: 3}}"));
  EXPECT_THAT(verdict.problems.at(0).causes, ElementsAre(Field(&ConfigProblem::Cause::line, 5)));
}

TEST(ConfigVerdict, FindsTheWayThroughNestedRules) {
  const std::string rules = "placementrules: [{name: user, parent: {name: tag, value: namespace}}],";
  EXPECT_THAT(VerdictOn(ConfigText("{name: team, queues: [{name: ann_dot_b, $4}]}", "submitacl: '*'", rules)).problems,
              IsEmpty());
  // No namespace can have this name.
  EXPECT_THAT(VerdictOn(ConfigText("{name: te_am, queues: [{name: ann, $4}]}", "submitacl: '*'", rules)).problems,
              ElementsAre(Field(&ConfigProblem::harm, Harm::kUnreachable)));
}

TEST(ConfigVerdict, GivesNoAdviceThatHarmsAnotherQueue) {
  // Without its offset, web would be outranked by shop.
  const ConfigVerdict verdict = VerdictOn(
      ConfigText("{name: web, $4, properties: {priority.offset: 9}}, {name: lab, $4, properties: {priority.offset: 5}},"
                 "{name: shop, $4, properties: {priority.offset: 5}}"));
  ASSERT_EQ(verdict.problems.size(), 1U);
  EXPECT_THAT(
      verdict.problems[0].advice,
      ElementsAre(testing::AllOf(HasSubstr("9 on root.web"), HasSubstr("5 on root.lab"), HasSubstr("5 on root.shop")),
                  "give root.web a max equal to its guarantee"));
}

TEST(ConfigVerdict, PassesWithACaveatWhatSeveralUsersOrOtherLeavesCanClaim) {
  const ConfigVerdict verdict =
      VerdictOn(ConfigText("{name: web, $4, limits: [{users: ['*'], maxresources: {vcore: 1}}]},"
                           "{name: p, $8, queues: [{name: x}, {name: idle, properties: {priority.offset: -9}}]}"));
  EXPECT_THAT(verdict.problems, IsEmpty());
  EXPECT_THAT(verdict.notes, testing::IsSupersetOf({HasSubstr("one user below the guarantee of: root.web"),
                                                    HasSubstr("other leaves can: root.p.idle")}));
}

TEST(ConfigVerdict, RemarksOnLeavesThatPayForASiblingsBorrowing) {
  const auto notes_with = [](const std::string& parent) {
    return VerdictOn(ConfigText("{name: p, " + parent + ", queues: [{name: x, $2}, {name: y, $2}]}, {name: web, $2}"))
        .notes;
  };
  EXPECT_THAT(notes_with("$4"), Contains(HasSubstr("room back: root.p.x, root.p.y.")));
  EXPECT_THAT(notes_with(kCapped), Not(Contains(HasSubstr("YUNIKORN-3492"))));
}

TEST(ConfigVerdict, DoesNotBlameAPrefixWhereThatIsFixed) {
  EXPECT_THAT(VerdictOn(ConfigText("{name: web, $4}, {name: web2, $4}"), FixesOf(Profile::kFixed)).problems, IsEmpty());
}

TEST(ConfigVerdict, BlamesByRemovalWhatOnlyTheSimulatorSees) {
  const ConfigVerdict verdict =
      VerdictOn(ConfigText("{name: web, resources: {guaranteed: {vcore: 64}, max: {pods: 2}}}"));
  EXPECT_THAT(verdict.problems.at(0).causes,
              ElementsAre(Field(&ConfigProblem::Cause::setting, "max pods: 2 on root.web")));
}

TEST(ConfigVerdict, FindsTheOneHarmAmongHundredsOfQueues) {
  std::string queues;
  for (int i = 100; i < 400; ++i) queues += fmt::format("{{name: q{}, ${}}}, ", i, 1 + i % 9);
  const ConfigVerdict verdict = VerdictOn(ConfigText(queues + "{name: z, $4, " + kFence + "}"));
  EXPECT_THAT(verdict.problems, ElementsAre(Field(&ConfigProblem::queues, ElementsAre("root.z"))));
}

TEST(ConfigVerdict, HasExamplesOfSizesThatExist) {
  const ConfigVerdict verdict =
      VerdictOn(ConfigText("{name: web, resources: {guaranteed: {vcore: 9000}}}, {name: lab, " + kDisabled + "}"));
  const Scenario scenario = ParseScenario(verdict.problems.at(0).example.scenario);
  std::int64_t cluster = 0;
  for (const NodeGroup& group : scenario.nodes) {
    EXPECT_LE(group.node.capacity[kVcore], 64 * kCpu);
    cluster += group.count * group.node.capacity[kVcore];
  }
  EXPECT_EQ(cluster, 9000 * kCpu);
}

std::string RandomQueues(const Draws& draws, int& next, int depth, int guarantee) {
  const auto upto = [&](int most) {
    return static_cast<int>(draws.At("config", next++).bits() % static_cast<unsigned>(most + 1));
  };
  const std::vector<std::string> properties = {"preemption.policy: disabled", "preemption.policy: fence",
                                               "priority.offset: 5", "priority.offset: -5", "priority.policy: fence"};
  std::string text;
  for (const char* name : {"a", "b", "c"}) {
    const int own = upto(2) == 0 ? 0 : upto(guarantee);
    guarantee -= own;
    const bool is_parent = depth == 0 && upto(2) == 0;
    const std::size_t property = upto(20);
    const std::string max = depth == 0 && own > 0 && upto(2) == 0 ? fmt::format("vcore: {}", own + upto(2)) : "";
    text += fmt::format("{{name: {}, resources: {{guaranteed: {{vcore: {}}}, max: {{{}}}}}, properties: {{{}}}, ", name,
                        own, max, property < properties.size() ? properties[property] : "");
    text += fmt::format("queues: [{}]}}, ", is_parent ? RandomQueues(draws, next, 1, own) : "");
  }
  return text;
}

// Past the first few dozen queues the verdict rests on the worst cases alone.
TEST(WorstCase, AgreesWithTheSimulatorOnRandomConfigs) {
  int short_claims = 0;
  int met_claims = 0;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    int next = 0;
    const std::string text = ConfigText(RandomQueues(Draws(seed), next, 0, seed % 5 == 0 ? 300 : 12));
    ResourceTypes types;
    const FoundConfig found = FindQueueConfig(text, "queues.yaml", types);
    const QueueMap map(found.config, types, FindEntrances(found.config, types));
    for (const Claim& claim : map.claims()) {
      const bool is_short = WorstCaseOf(map, claim, {}).IsShort();
      ++(is_short ? short_claims : met_claims);
      EXPECT_FALSE(is_short && IsPlainlyMet(map, claim, {})) << text;
      const Evidence::Finding finding = Witness(map, {}).On(claim).finding;
      const bool is_harmed = finding == Evidence::Finding::kHarmed || finding == Evidence::Finding::kHarmedOnceFixed;
      EXPECT_EQ(is_harmed, is_short) << claim.leaf->queue->path << " in " << text;
    }
  }
  EXPECT_GT(short_claims, 100);
  EXPECT_GT(met_claims, 100);
}

}  // namespace
}  // namespace ykchaos
