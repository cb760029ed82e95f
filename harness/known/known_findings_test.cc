#include "harness/known/known_findings.h"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ShippedDefects, EachHasATitleOfItsOwnAndAScenarioThatExpectsIt) {
  std::set<std::string> titles;
  for (const Defect& defect : ShippedDefects()) {
    SCOPED_TRACE(defect.id);
    EXPECT_TRUE(titles.insert(defect.title).second);
    EXPECT_NE(defect.harm, "");
    EXPECT_FALSE(defect.releases.empty());
    const bool is_modelled = kFixes.Find(defect.id).has_value();
    EXPECT_TRUE(std::ranges::any_of(LoadBundledScenario(defect.scenario).expect, [&](const Expectation& expectation) {
      return expectation.because == defect.id && !(is_modelled && expectation.sometimes);
    }));
  }
}

TEST(ShippedDefects, CoverEveryFixOfTheModel) {
  const KnownFindings shipped;
  for (const std::string& fix : FixesOf(Profile::kFixed).Names()) EXPECT_NE(shipped.DefectCalled(fix), nullptr) << fix;
}

TEST(ShippedDefects, GiveTheirFixByIdOrByTicket) {
  EXPECT_EQ(FixCalled("YUNIKORN-3245"), Fix::kReloadResetsProperties);
  // Two defects have this ticket, and one has it as its id.
  EXPECT_EQ(FixCalled("YUNIKORN-3382"), Fix::kRetryDelete);
  EXPECT_EQ(FixCalled("YUNIKORN-1"), std::nullopt);
  EXPECT_EQ(FixCalled(""), std::nullopt);
}

TEST(KnownFile, KeepsEveryKeyAndBothVersions) {
  const KnownFindings known = ReadKnownFindings(R"(
defects:
- {id: leak, ticket: "acme/fork#7", title: "A total: leaks", harm: It grows., severity: Critical, releases: [1.10, 1.9.0],
   fixedIn: 1.11.0, scenario: leak.yaml, findings: [total-mismatch-*], meant: It is cheaper.,
   signs: [{rules: total-mismatch, log: ['leaked*"POD": [1]', gone], notInLog: freed},
           {rules: pod-lost, behindSlowCall: true}]}
findings:
- {finding: victim-exempt-*, reason: We changed the policy.}
- {rule: pod-lost, cure: YUNIKORN-2884, note: From version 1.}
- {rule: double-count, cure: []}
)",
                                                "known");
  const KnownFindings again = ReadKnownFindings(KnownFindingsText(known), "again");
  EXPECT_EQ(again.defects, known.defects);
  EXPECT_EQ(again.accepted, known.accepted);
  EXPECT_THAT(again.defects.at(0).releases, testing::ElementsAre("1.10", "1.9.0"));
  EXPECT_EQ(again.DefectFoundAs("total-mismatch-with-restart"), again.DefectCalled("acme/fork#7"));
  EXPECT_EQ(again.AcceptanceOf("victim-exempt-with-reload")->reason, "We changed the policy.");
  EXPECT_EQ(again.AcceptanceOf("pod-lost-YUNIKORN-2884")->reason, "From version 1.");
  EXPECT_NE(again.AcceptanceOf("double-count-unexplained"), nullptr);
  EXPECT_EQ(again.AcceptanceOf("double-count-only-live"), nullptr);
}

TEST(KnownFile, AddsOnlyWhatDiffersFromOurs) {
  EXPECT_TRUE(ReadKnownFindings(ReadTextFile(YKCHAOS_SOURCE_DIR "/ci/known-findings.yaml"), "ours").empty());
  const KnownFindings known = ReadKnownFindings("defects: [{id: YUNIKORN-2884, title: In our words}]", "known");
  EXPECT_EQ(known.AllDefects().size(), ShippedDefects().size());
  EXPECT_EQ(known.DefectCalled("YUNIKORN-2884")->title, "In our words");
}

TEST(KnownFile, NamesWhatIsWrongWithIt) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"version: 3", "known-findings format version 3"},
           {"findings:\n- {finding: pod-lost-*}", "known:2: give the reason for accepting pod-lost-*"},
           {"defects:\n- {id: a, title: A}\n- {id: a, title: B}", "known:3: there is already a defect with the id a"},
           {"defects:\n- {id: a, title: A, signs: [{log: lost}]}", "known:2: a sign needs the `rules`"},
           {"defects:\n- {id: a, title: A, signs: [{rules: pod-lost, log: a, notInLog: [b, '']}]}",
            "known:2: an empty pattern"},
           {"defects: [{id: a, title: A, severity: mayor}]", "did you mean 'major'?"}}) {
    EXPECT_THAT([&] { ReadKnownFindings(text, "known"); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(Because, TakesAnyTicketAndNoMisspeltDefect) {
  const auto because = [](const std::string& cause) {
    const std::string start =
        "queues: {partitions: [{name: default, queues: [{name: root}]}]}\nnodes: [{name: n, cpu: 1}]\n";
    return ParseScenario(start + "steps: []\nexpect: [{rule: pod-lost, because: '" + cause + "'}]").expect.at(0);
  };
  for (const char* ticket : {"YUNIKORN-9999", "apache/yunikorn-core#1", "https://tracker.example/1"})
    EXPECT_EQ(because(ticket).because, ticket);
  EXPECT_EQ(because("YUNIKORN-3459").fix(), Fix::kSearchAllVictimSets);
  EXPECT_THAT([&] { because("preempt-agian"); }, ThrowsMessage<InputError>(HasSubstr("did you mean 'preempt-again'?")));
}

}  // namespace
}  // namespace ykchaos
