// A scenario carries the scheduler's settings.
#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Scenario WithSettings(const std::string& settings, const std::string& reload = "") {
  return ParseScenario("queues: &q {partitions: [{queues: [{name: a}]}]}\nnodes: []\nsettings: " + settings +
                       "\nsteps: [{at: 1s, reload: {queues: *q, " + reload + "}}]");
}

auto SettingsOfReload(const Scenario& scenario) {
  // By way of its text, as a shrunk file or a recording has it.
  const Scenario again = ParseScenario(ScenarioText(scenario));
  EXPECT_EQ(again.queues->settings, scenario.queues->settings);
  return ActionsOf<Reload>(again).at(0)->queues->settings;
}

TEST(ScenarioSettings, LastThroughAReloadThatHasNoneOfItsOwn) {
  const std::string first = "{service.schedulingInterval: 2s}";
  EXPECT_THAT(SettingsOfReload(WithSettings(first)), ElementsAre(Pair("service.schedulingInterval", "2s")));
  EXPECT_THAT(SettingsOfReload(WithSettings(first, "settings: {log.level: DEBUG}")),
              ElementsAre(Pair("log.level", "DEBUG")));
  EXPECT_THAT(SettingsOfReload(WithSettings(first, "settings: {}")), testing::IsEmpty());
}

TEST(ScenarioSettings, AreCheckedWhereTheyAreWritten) {
  EXPECT_THAT([] { WithSettings("{service.schedulingInterval: soon}"); },
              testing::ThrowsMessage<InputError>(HasSubstr("scenario.yaml:3: service.schedulingInterval")));
  EXPECT_THAT(WithSettings("{service.disableGangSheduling: 'true'}").notices,
              ElementsAre(HasSubstr("scenario.yaml:3")));
}

}  // namespace
}  // namespace ykchaos
