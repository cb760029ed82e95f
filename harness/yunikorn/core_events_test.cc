// Against replies that were recorded on YuniKorn 1.9.0.
#include "harness/yunikorn/core_events.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
#include "harness/scenario/scenario_reader.h"
#include "oracles/history.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;

class RecordedReplies : public testing::Test {
 protected:
  RecordedReplies() {
    for (const Step& step : scenario_.steps)
      history_.roster.MintPod(history_.roster.GroupFor(std::get<Submit>(step.action).pod));
    const PodSpec& job = history_.roster.Spec(kJob);
    history_.roster.MintPod(history_.roster.GroupFor(PlaceholderFor(job, job.gang.value_or(Gang()).groups.at(0))));
  }

  static nlohmann::json Reply(const char* name) { return nlohmann::json::parse(ReadTextFile(kFolder + name)); }

  // The placeholder is the one pod that is gone from the dump.
  PodId Find(const std::string& uid) const {
    for (const nlohmann::json& pod : dump_["rmDiagnostics"]["cache"]["pods"]) {
      for (const PodId id : {kOther, kJob, kHigh}) {
        if (pod["uid"] == uid && pod["name"] == history_.roster.Name(id)) return id;
      }
    }
    return uid.size() == 36 ? PodId(3) : PodId();
  }

  static constexpr PodId kOther{0};
  static constexpr PodId kJob{1};
  static constexpr PodId kHigh{2};
  static inline const std::string kFolder = YKCHAOS_SOURCE_DIR "/harness/yunikorn/testdata/";

  Scenario scenario_ = LoadScenario(kFolder + "scenario.yaml");
  History history_ = {scenario_.MakeRoster()};
  nlohmann::json dump_ = Reply("dump.json");
  PodFinder find_ = [this](const std::string& uid) { return Find(uid); };
  CoreEventReader events_{history_.roster, find_, [](std::int64_t nanoseconds) { return Time(nanoseconds / 1000); }};
};

TEST_F(RecordedReplies, GiveTheCoresDecisionsInOrder) {
  std::vector<Event> events = events_.ReadBatch(Reply("events.json"));
  PutInOrder(events);
  std::vector<std::string> decisions;
  for (const Event& event : events) {
    if (event.kind != EventKind::kAppEntered && event.kind != EventKind::kAskAdded)
      decisions.push_back(history_.Describe(event));
  }
  EXPECT_THAT(decisions, ElementsAre("the core puts application job in root.b", "the core places tg-job-g-0 on node-0",
                                     "the core takes tg-job-g-0 off node-0", "the core places job-0 on node-0",
                                     "the core puts application high in root.a", "high-0 reserves node-0",
                                     "the core marks job-0 on node-0 as a victim for high-0",
                                     "high-0 has triggered preemption, to run on node-0"));
  EXPECT_EQ(events_.ReadOriginators(dump_["applications"]).size(), 2U);
  EXPECT_EQ(events_.ReadOriginators(dump_["applications"]).size(), 0U);
}

TEST_F(RecordedReplies, PutEachOriginatorBeforeThePlacementOfItsApplication) {
  std::vector<Event> events = events_.ReadBatch(Reply("events.json"));
  std::erase_if(events, [](const Event& event) { return event.kind != EventKind::kAppPlaced; });
  for (const Event& event : events_.ReadOriginators(dump_["applications"])) events.push_back(event);
  PutInOrder(events);
  ASSERT_EQ(events.size(), 4U);
  for (const std::size_t index : {0U, 2U}) {
    EXPECT_EQ(events[index].kind, EventKind::kOriginatorChosen);
    EXPECT_EQ(events[index + 1].kind, EventKind::kAppPlaced);
  }
}

TEST(PutInOrder, TakesTheNodeOfADecisionOnlyFromAReservationOfTheSameCycle) {
  constexpr PodId kAsker{0}, kVictim{1}, kDaemon{2};
  constexpr NodeId kHeld{0}, kNext{1};
  const auto decided_after = [&](Event between) {
    between.at = 1010ms;
    std::vector<Event> events = {
        {.kind = EventKind::kReserved, .pod = kAsker, .node = kHeld, .at = 900ms},
        {.kind = EventKind::kMarked, .pod = kVictim, .node = kHeld, .other = kAsker.value, .at = 1s},
        between,
        {.kind = EventKind::kUnreserved, .pod = kAsker, .node = kHeld, .at = 1020ms},
        {.kind = EventKind::kReserved, .pod = kAsker, .node = kNext, .at = 1020ms}};
    PutInOrder(events);
    return std::ranges::find(events, EventKind::kTriggered, &Event::kind)->node;
  };
  EXPECT_EQ(decided_after({.kind = EventKind::kNodeRemoved, .node = kHeld}), kHeld);
  EXPECT_EQ(decided_after({.kind = EventKind::kReserved, .pod = kDaemon, .node = kHeld}), kHeld);
  EXPECT_EQ(decided_after({.kind = EventKind::kNodeRemoved, .node = NodeId{2}}), kNext);
}

TEST_F(RecordedReplies, ThatSkipEventsAreRefused) {
  nlohmann::json batch = Reply("events.json");
  batch["LowestID"] = 5;
  EXPECT_THROW(events_.ReadBatch(batch), std::runtime_error);
}

}  // namespace
}  // namespace ykchaos
