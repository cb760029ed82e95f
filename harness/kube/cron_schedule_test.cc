#include "harness/kube/cron_schedule.h"

#include <optional>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/errors.h"

namespace ykchaos {
namespace {

TEST(CronSchedule, FiresNextAsKubernetesWould) {
  for (const auto& [text, next] :
       std::vector<std::pair<const char*, std::optional<Time>>>{{"* * * * *", 1min},
                                                                {" */15  2-4 * * ?", 2h},
                                                                {"10/20 * * * *", 10min},
                                                                {"30 1,9 * JAN wed", 49h + 30min},
                                                                {"0 0 10 * 5", 4 * 24h},
                                                                {"0 0 */9 * 5", 4 * 24h},
                                                                {"0 0 10 * *", 9 * 24h},
                                                                {"@weekly", 6 * 24h},
                                                                {"CRON_TZ=UTC @hourly", 1h},
                                                                {"@every 90s", 90s},
                                                                {"@monthly", std::nullopt},
                                                                {"* * * 2 *", std::nullopt}})
    EXPECT_EQ(CronSchedule::Parse(text).After(0s), next) << text;
  EXPECT_EQ(CronSchedule::Parse("10/20 * * * *").After(10min), 30min);
}

TEST(CronSchedule, RefusesWhatKubernetesDoes) {
  for (const char* text : {"", "* * * *", "* * * * * *", "60 * * * *", "* * 0 * *", "* * * * 7", "5-1 * * * *",
                           "*/0 * * * *", "@often", "@every soon", "1,,2 * * * *"})
    EXPECT_THROW(CronSchedule::Parse(text), BadValue) << text;
}

}  // namespace
}  // namespace ykchaos
