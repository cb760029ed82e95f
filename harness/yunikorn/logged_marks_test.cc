#include "harness/yunikorn/logged_marks.h"

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

class LoggedMarks : public testing::Test {
 protected:
  LoggedMarks() {
    for (const Step& step : scenario_.steps)
      history_.roster.MintPod(history_.roster.GroupFor(std::get<Submit>(step.action).pod));
    for (const PodId pod : {PodId(0), PodId(1)})
      history_.events.push_back({.kind = EventKind::kBooked, .pod = pod, .node = NodeId(0), .at = 1s});
  }

  // A pod's UID is its number.
  std::vector<std::string> MarksAddedBy(const std::string& message_and_fields) {
    const std::size_t before = history_.events.size();
    AddMarksFromLog(
        "first line\n1970-01-01T00:00:09.250Z\tINFO\tcore\tfile.go:1\t" + message_and_fields + "\n",
        [](const std::string& uid) { return PodId(std::stoi(uid)); },
        [](std::int64_t nanoseconds) { return Time(nanoseconds / 1000); }, history_);
    std::vector<std::string> marks;
    for (const Event& event : std::span(history_.events).subspan(before))
      marks.push_back(std::to_string(event.at / 1ms) + " " + history_.Describe(event));
    return marks;
  }

  Scenario scenario_ = ParseScenario(R"(
queues: {partitions: [{queues: []}]}
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: spared}}
- {at: 0s, submit: {name: victim}}
- {at: 0s, submit: {name: asker, daemon: true, node: node-0}})");
  History history_ = {scenario_.MakeRoster()};
};

TEST_F(LoggedMarks, AreAddedUnlessTheEventsHaveThem) {
  const std::string line =
      "Preempting task\t"
      R"({"askAllocationKey": "2", "victimAllocationKey": "1", "victimNodeID": "node-0"})";
  EXPECT_THAT(MarksAddedBy(line),
              testing::ElementsAre("9250 the core marks victim-0 on node-0 as a victim for asker-0"));
  EXPECT_THAT(MarksAddedBy(line), testing::IsEmpty());
}

TEST_F(LoggedMarks, ComeBeforeADeleteInTheSameMillisecond) {
  const Time deleted = 9250ms + 20us;
  history_.events.push_back(
      {.kind = EventKind::kCallStarted, .detail = Detail(Call::kDelete), .pod = PodId(1), .at = deleted});
  MarksAddedBy(
      "Preempting task\t"
      R"({"askAllocationKey": "2", "victimAllocationKey": "1", "victimNodeID": "node-0"})");
  EXPECT_EQ(history_.events.back().kind, EventKind::kMarked);
  EXPECT_LT(history_.events.back().at, deleted);
}

TEST_F(LoggedMarks, OfADaemonAreThePodsThatTheShimThenDeletes) {
  for (const PodId pod : {PodId(1), PodId(0)})
    history_.events.push_back(
        {.kind = EventKind::kCallStarted, .detail = Detail(Call::kDelete), .pod = pod, .at = 10s});
  EXPECT_THAT(MarksAddedBy("Found victims for required node preemption\t"
                           R"({"ds allocation key": "2", "no.of victims": 1})"),
              testing::ElementsAre(testing::HasSubstr("marks victim-0 on node-0")));
}

}  // namespace
}  // namespace ykchaos
