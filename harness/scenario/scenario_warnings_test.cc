#include "harness/scenario/scenario_warnings.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

std::vector<std::string> WarningsWith(const std::string& step) {
  return WarningsAbout(ParseScenario(R"(
queues: {partitions: [{queues: [{name: default}]}]}
nodes: []
steps:
- {at: 5s, submit: {name: web, count: 2, gang: {}}}
- {at: 5s, submit: {name: job, controller: Job}}
- )" + step));
}

TEST(ScenarioWarnings, SpareAGlobThatCanMatch) {
  for (const std::string glob : {"*", "web-1", "w?b-[01]", "*-0", "tg-web-g-*", "job-3"})
    EXPECT_THAT(WarningsWith("{at: 9s, delete: {pods: '" + glob + "'}}"), testing::IsEmpty()) << glob;
}

TEST(ScenarioWarnings, SayWhyAGlobCannotMatch) {
  const auto says = [](const char* text) { return testing::ElementsAre(testing::HasSubstr(text)); };
  EXPECT_THAT(WarningsWith("{at: 9s, delete: {pods: web-2}}"), says("delete at 9s matches no pod with 'web-2'"));
  EXPECT_THAT(WarningsWith("{at: 9s, finish: {pods: web}}"), says("did you mean 'web-*'?"));
  EXPECT_THAT(WarningsWith("{at: 1s, update: {pods: web-*}}"), says("submitted later"));
  EXPECT_THAT(WarningsWith("{after: {event: pod.bind, pods: wbe-*}, restart: {}}"), says("'wbe-*'"));
}

}  // namespace
}  // namespace ykchaos
