#include "harness/real/request_reader.h"

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

std::string ProtobufField(int number, const std::string& value) {
  return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(value.size())} + value;
}

std::string Envelope(const std::string& kind, const std::string& object) {
  return std::string("k8s\0", 4) + ProtobufField(1, ProtobufField(2, kind)) + ProtobufField(2, object);
}

TEST(RequestReader, FindsABindsNodeInEitherEncoding) {
  for (const std::string& body : {std::string(R"({"target": {"name": "node-1"}})"),
                                  Envelope("Binding", ProtobufField(2, ProtobufField(3, "node-1")))}) {
    const SchedulerRequest read = ReadRequest({"POST", "/api/v1/namespaces/default/pods/low-3/binding", body});
    EXPECT_EQ(read.call, Call::kBind);
    EXPECT_EQ(read.pod, "low-3");
    EXPECT_EQ(read.node, "node-1");
  }
}

TEST(RequestReader, FindsAPlaceholdersNameAndApplicationAndSurvivesACutBody) {
  const std::string label = ProtobufField(1, "yunikorn.apache.org/app-id") + ProtobufField(2, "job");
  const std::string owner = ProtobufField(13, ProtobufField(4, "uid-1"));
  const std::string body =
      Envelope("Pod", ProtobufField(1, ProtobufField(1, "tg-job-g-x") + ProtobufField(11, label) + owner));
  const SchedulerRequest read = ReadRequest({"POST", "/api/v1/namespaces/default/pods?timeout=1s", body});
  EXPECT_EQ(read.call, Call::kCreate);
  EXPECT_EQ(read.pod, "tg-job-g-x");
  EXPECT_EQ(read.app, "job");
  EXPECT_EQ(read.owner_uid, "uid-1");
  for (std::size_t size = 0; size < body.size(); ++size) {
    EXPECT_EQ(ReadRequest({"POST", "/api/v1/namespaces/default/pods", body.substr(0, size)}).pod, "") << size;
  }
}

TEST(RequestReader, KnowsTheEventsThatRulesLookFor) {
  const auto post = [](const std::string& fields) {
    return ReadRequest({"POST", "/apis/events.k8s.io/v1/namespaces/default/events",
                        R"({"regarding": {"name": "node-0", "uid": "7"}, )" + fields + "}"});
  };
  EXPECT_EQ(post(R"("action": "GangSchedulingFailed")").posted, Posted::kGangFellBack);
  EXPECT_EQ(post(R"("action": "GangSchedulingFailed")").regarding, "7");
  EXPECT_EQ(post(R"("action": "NodeDeleted")").regarding, "node-0");
  EXPECT_EQ(post(R"("action": "Informational", "note": "Request '7' does not fit")").posted, Posted::kWhyItWaits);
  EXPECT_EQ(post(R"("action": "Informational", "note": "Preempted by 8")").posted, std::nullopt);
}

TEST(RequestReader, TellsCallsFromListsAndWatches) {
  EXPECT_EQ(ReadRequest({"DELETE", "/api/v1/namespaces/x/pods/low-3"}).call, Call::kDelete);
  EXPECT_EQ(ReadRequest({"GET", "/api/v1/namespaces/x/pods/low-3"}).call, std::nullopt);
  EXPECT_EQ(ReadRequest({"GET", "/api/v1/namespaces"}).listed, Kind::kOther);
  const SchedulerRequest watch = ReadRequest({"GET", "/api/v1/nodes?sendInitialEvents=true&watch=true"});
  EXPECT_EQ(watch.listed, Kind::kNode);
  EXPECT_TRUE(watch.is_watch && watch.sends_initial_events);
}

}  // namespace
}  // namespace ykchaos
