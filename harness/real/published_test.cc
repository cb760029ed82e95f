#include "harness/real/published.h"

#include <map>
#include <utility>

#include <gmock/gmock.h>

namespace ykchaos {
namespace {

using Replies = std::map<std::string, std::string>;

std::map<std::string, double> PublishedIn(const std::string& dump, const Replies& replies = {}) {
  const HttpGet get = [&](const std::string& path) {
    return replies.contains(path) ? HttpReply{200, replies.at(path)} : HttpReply{404, R"({"message": "not found"})"};
  };
  std::map<std::string, double> values;
  for (const auto& [name, value] : ReadPublished(dump, get, get)) values[name.what] = value;
  return values;
}

TEST(Published, NamesEachValueByItsPathWhateverTheOrderOfAList) {
  EXPECT_THAT(PublishedIn(R"({"queues": [{"queuename": "root.b", "headroom": {"vcore": 2}},
                                          {"queuename": "root.a", "aNewField": true}]})"),
              testing::IsSupersetOf({testing::Pair("state dump: queues[root.b].headroom.vcore", 2),
                                     testing::Pair("state dump: queues[root.a].aNewField is true", 1)}));
}

TEST(Published, LeavesOutWhatDiffersBetweenTwoRunsOfOneBuild) {
  const auto run = [](const std::string& digit, const std::string& suffix, const std::string& reason) {
    const std::string uid = "0000000" + digit + "-aaaa-bbbb-cccc-0123456789ab";
    return PublishedIn(
        R"({"timestamp": )" + digit + R"(, "clusterInfo": [{"buildDate": ")" + digit +
            R"("}], "applications": [{"startTime": )" + digit + R"(, "allocationKey": ")" + uid + "\"}]}",
        {{"/ws/v1/metrics", "go_goroutines " + digit + "\nyunikorn_scheduler_latency_milliseconds_sum " + digit},
         {"/apis/events.k8s.io/v1/events", R"({"items": [{"reason": ")" + reason + R"(", "note": "no room ()" + digit +
                                               R"json(x)", "regarding": {"name": "tg-job-g-)json" + suffix +
                                               "\"}}]}"}});
  };
  EXPECT_EQ(run("1", "cy1iz38te2", "Informational"), run("2", "0abcdefgh9", "Informational"));
  EXPECT_NE(run("1", "cy1iz38te2", "Informational"), run("1", "cy1iz38te2", "Scheduled"));
}

TEST(Published, HasTheMetricsAndTheCoresEvents) {
  EXPECT_THAT(
      PublishedIn("", {{"/ws/v1/metrics", "# HELP yunikorn_queue_app x\nyunikorn_queue_app{state=\"running\"} 3\n"},
                       {"/ws/v1/events/batch?start=0", R"({"EventRecords": [{"type": 4, "objectID": "root"}]})"}}),
      testing::UnorderedElementsAre(testing::Pair("metric yunikorn_queue_app{state=\"running\"}", 3),
                                    testing::Pair("core event of type 4, change 0 and detail 0 on root", 1)));
}

}  // namespace
}  // namespace ykchaos
