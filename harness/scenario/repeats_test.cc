#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

Scenario Repeating(const std::string& timing) {
  return ParseScenario(
      "queues: {partitions: [{queues: [{name: a}]}]}\nnodes: [{name: n}]\nsteps:\n- {submit: {name: job}, " + timing +
      "}\n");
}

std::vector<Time> TimesWithSeed(Scenario scenario, std::uint64_t seed) {
  FixArrivals(scenario, seed);
  std::vector<Time> times;
  times.reserve(scenario.steps.size());
  for (const Step& step : scenario.steps) times.push_back(step.at);
  return times;
}

TEST(Repeats, ComeAtAnIntervalUnderNumberedNames) {
  const Scenario scenario = Repeating("at: 10s, every: 1m, until: 130s");
  EXPECT_THAT(TimesWithSeed(scenario, 1), testing::ElementsAre(10s, 70s));
  EXPECT_EQ(ActionsOf<Submit>(scenario)[1]->pod.app, "job-2");
  EXPECT_EQ(Repeating("every: 1h, times: 5").steps.back().at, 4h);
}

TEST(Repeats, ComeAtARateAtTimesThatTheSeedDraws) {
  const Scenario scenario = Repeating("at: 1h, rate: 30/h, until: 3h");
  const std::vector<Time> times = TimesWithSeed(scenario, 1);
  EXPECT_THAT(times,
              testing::AllOf(testing::SizeIs(60), testing::Each(testing::AllOf(testing::Ge(1h), testing::Le(3h)))));
  EXPECT_EQ(times, TimesWithSeed(scenario, 1));
  EXPECT_NE(times, TimesWithSeed(scenario, 2));
}

TEST(Repeats, AreRefusedWhereTheyMakeNoSense) {
  for (const auto& [timing, cause] :
       std::vector<std::pair<std::string, std::string>>{{"every: 1m", "either until or times"},
                                                        {"every: 0s, times: 2", "above 0s"},
                                                        {"rate: often, times: 2", "is no rate"},
                                                        {"rate: 1/h, until: 1m", "does not come once"},
                                                        {"every: 1ms, until: 24h", "at most 200000"},
                                                        {"every: 24h, times: 99", "after 30 days"},
                                                        {"at: 0s, times: 2", "go with every or rate"}}) {
    const std::string text = timing;
    EXPECT_THAT([&] { Repeating(text); }, testing::ThrowsMessage<InputError>(
                                              testing::AllOf(testing::HasSubstr(":4: "), testing::HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace ykchaos
