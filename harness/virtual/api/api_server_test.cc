// Plays the same calls against the simulated API server and the real one, and compares what a scheduler would see.
#include "harness/virtual/api/api_server.h"

#include <functional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <protozero/pbf_writer.hpp>

#include "core/base/json_fields.h"
#include "core/base/text.h"
#include "harness/live/control_plane.h"
#include "harness/live/wall_clock.h"
#include "harness/real/isolation.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using Send = std::function<HttpReply(const HttpRequest&)>;

const std::string kPodsPath = "/api/v1/namespaces/team/pods";

std::string Message(std::initializer_list<std::pair<int, std::string>> fields) {
  std::string bytes;
  for (const auto& [number, value] : fields) protozero::pbf_writer(bytes).add_string(number, value);
  return bytes;
}

HttpRequest Protobuf(const char* method, const std::string& target, const char* kind, const std::string& object) {
  return {method, target, std::string("k8s\0", 4) + Message({{1, Message({{1, "v1"}, {2, kind}})}, {2, object}}),
          "application/vnd.kubernetes.protobuf"};
}

HttpRequest CreatePod(const std::string& name, const std::string& more_spec = "", const std::string& path = kPodsPath) {
  return {"POST", path,
          R"({"metadata": {"name": ")" + name + R"("}, "spec": {)" + more_spec +
              R"("containers": [{"name": "c", "image": "i", "resources": {"limits": {"cpu": "1"}}}]}})"};
}

HttpRequest BindTo(const std::string& pod, const std::string& node, const std::string& uid = "") {
  return Protobuf("POST", kPodsPath + "/" + pod + "/binding", "Binding",
                  Message({{1, Message({{1, pod}, {5, uid}})}, {2, Message({{1, "Node"}, {3, node}})}}));
}

// What matters to a scheduler. UIDs, versions and times differ, so only whether they are there counts.
Json Essence(const Json& object) {
  Json essence = Json::object();
  for (const char* path : {"/reason",
                           "/code",
                           "/data",
                           "/value",
                           "/preemptionPolicy",
                           "/series/count",
                           "/metadata/name",
                           "/metadata/namespace",
                           "/metadata/annotations",
                           "/metadata/deletionGracePeriodSeconds",
                           "/spec/nodeName",
                           "/spec/priority",
                           "/spec/preemptionPolicy",
                           "/spec/schedulerName",
                           "/spec/terminationGracePeriodSeconds",
                           "/spec/tolerations",
                           "/spec/containers/0/resources",
                           "/spec/nodeSelector",
                           "/spec/unschedulable",
                           "/status/reason"}) {
    if (object.contains(Json::json_pointer(path))) essence[path] = object[Json::json_pointer(path)];
  }
  if (object.contains(Json::json_pointer("/spec/containers/0"))) {
    essence["phase"] = object["status"]["phase"];
    for (const Json& condition : Field(object["status"], "conditions"))
      essence[condition["type"].get<std::string>()] = {condition["status"], TextField(condition, "reason")};
  }
  for (const char* key : {"uid", "creationTimestamp", "deletionTimestamp"})
    essence[key] = Field(object, "metadata").contains(key);
  for (const Json& item : Field(object, "items")) essence["items"].push_back(Essence(item));
  // The real server leaves out a success's code, or not, from one resource to the next.
  if (TextField(object, "status") == "Success") return "success";
  return essence;
}

class Transcript {
 public:
  explicit Transcript(Send send) : send_(std::move(send)) {}

  Json Call(const HttpRequest& request) {
    const HttpReply reply = send_(request);
    Json object = Json::parse(reply.body);
    text += fmt::format("{} {}: {} {}\n", request.method, request.target, reply.status, Essence(object).dump());
    return object;
  }

  // To its end, which comes after a second.
  void Watch(const std::string& query, const std::string& from_version) {
    const HttpReply reply =
        send_({.target = kPodsPath + "?watch=true&timeoutSeconds=1&resourceVersion=" + from_version + query});
    text += fmt::format("watch {}: {}\n", query, reply.status);
    for (const std::string_view line : Split(Trim(reply.body), '\n')) {
      if (!reply.IsOk()) break;
      const Json event = Json::parse(line);
      // When the real server sends a plain bookmark is up to its timers.
      if (event.at("type") == "BOOKMARK" && !event["object"]["metadata"].contains("annotations")) continue;
      text += fmt::format("  {} {}\n", event["type"].dump(), Essence(event["object"]).dump());
    }
  }

  std::string text;

 private:
  Send send_;
};

void CreateAndBindPods(Transcript& api) {
  api.Call(CreatePod("plain"));
  api.Call(CreatePod("plain"));
  api.Call(CreatePod("Upper"));
  api.Call(CreatePod("homeless", "", "/api/v1/namespaces/nowhere/pods"));
  api.Call(CreatePod("classless", R"("priorityClassName": "none",)"));
  api.Call(CreatePod("ranked", R"("priorityClassName": "high", "tolerations": [{"operator": "Exists"}],)"));
  api.Call(CreatePod("done", R"("nodeName": "n", "terminationGracePeriodSeconds": 7,)"));
  const std::string two_cpus = Message({{2, Message({{1, "cpu"}, {2, Message({{1, "2"}})}})}});
  api.Call(Protobuf("POST", kPodsPath, "Pod",
                    Message({{1, Message({{1, "placeholder"}, {12, Message({{1, "a"}, {2, "b"}})}})},
                             {2, Message({{2, Message({{1, "c"}, {2, "i"}, {8, two_cpus}})},
                                          {7, Message({{1, "zone"}, {2, "a"}})},
                                          {19, "yunikorn"}})}})));
  api.Call(BindTo("absent", "n"));
  api.Call(BindTo("plain", "n", "another-uid"));
  api.Call(BindTo("plain", "no-such-node"));
  api.Call(BindTo("plain", "n"));
  api.Call({.target = kPodsPath + "/plain"});
}

void UpdatePods(Transcript& api) {
  Json ranked = api.Call({.target = kPodsPath + "/ranked"});
  ranked["status"]["conditions"] = {{{"type", "PodScheduled"}, {"status", "False"}, {"reason", "Unschedulable"}}};
  ranked["spec"]["nodeSelector"] = {{"is", "ignored"}};
  const Json updated = api.Call({"PUT", kPodsPath + "/ranked/status", ranked.dump()});
  api.Call({"PUT", kPodsPath + "/ranked/status", ranked.dump()});
  api.Call({"PUT", kPodsPath + "/ranked/status", updated.dump()});
  api.Call(
      {"PATCH", kPodsPath + "/ranked/status",
       R"({"status": {"conditions": [{"type": "PodScheduled", "reason": "Other"}, {"type": "Mine", "status": "True"}]}})",
       "application/strategic-merge-patch+json"});
  api.Call(BindTo("ranked", "n"));
  const char* merge = "application/merge-patch+json";
  api.Call({"PATCH", kPodsPath + "/done", R"({"metadata": {"annotations": {"a": "b"}}, "status": {"phase": "Failed"}})",
            merge});
  api.Call({"PATCH", kPodsPath + "/done/status", R"({"status": {"phase": "Succeeded", "reason": "Done"}})", merge});
  api.Call({"PATCH", kPodsPath + "/absent", "{}", merge});
  api.Call({.target = kPodsPath + "?fieldSelector=status.phase%21%3DSucceeded"});
}

void DeletePods(Transcript& api) {
  const std::string options = R"({"kind": "DeleteOptions", "apiVersion": "v1", )";
  api.Call({"DELETE", kPodsPath + "/plain", options + R"("preconditions": {"uid": "another"}})"});
  api.Call(Protobuf("DELETE", kPodsPath + "/plain", "DeleteOptions", ""));
  api.Call({"DELETE", kPodsPath + "/plain"});
  api.Call({"DELETE", kPodsPath + "/plain", options + R"("gracePeriodSeconds": 10})"});
  api.Call({"DELETE", kPodsPath + "/plain", options + R"("gracePeriodSeconds": 0})"});
  api.Call({"DELETE", kPodsPath + "/plain"});
  api.Call({"DELETE", kPodsPath + "/done"});
  api.Call({"DELETE", kPodsPath + "/placeholder"});
}

void ResizeAndHoldAPod(Transcript& api) {
  const char* merge = "application/merge-patch+json";
  const std::string path = kPodsPath + "/held";
  const auto containers = [](const char* cpu) {
    return fmt::format(R"("containers": [{{"name": "c", "image": "i", "resources": {{"requests": {{"cpu": "{}"}}}}}}])",
                       cpu);
  };
  api.Call(
      {"POST", kPodsPath, R"({"metadata": {"name": "held"}, "spec": {"nodeName": "n", )" + containers("1") + "}}"});
  api.Call({"PATCH", path + "/resize", R"({"spec": {)" + containers("2") + "}}", merge});
  api.Call({"PATCH", path, R"({"metadata": {"finalizers": ["a.example/b"]}})", merge});
  api.Call({"DELETE", path, R"({"kind": "DeleteOptions", "apiVersion": "v1", "gracePeriodSeconds": 0})"});
  api.Call({"PATCH", path, R"({"metadata": {"finalizers": ["a.example/b", "a.example/c"]}})", merge});
  api.Call({.target = path});
  api.Call({"PATCH", path, R"({"metadata": {"finalizers": null}})", merge});
  api.Call({.target = path});
}

void WriteOtherKinds(Transcript& api) {
  const std::string maps = "/api/v1/namespaces/team/configmaps";
  api.Call({.target = maps + "/queues"});
  api.Call({"POST", maps, R"({"metadata": {"name": "queues"}, "data": {"a": "1"}})"});
  api.Call({"PUT", maps + "/queues", R"({"metadata": {"name": "queues"}, "data": {"b": "2"}})"});
  api.Call({"POST", "/api/v1/nodes", R"({"metadata": {"name": "n"}})"});
  api.Call({"PATCH", "/api/v1/nodes/n", R"({"spec": {"unschedulable": true}})", "application/merge-patch+json"});
  api.Call(
      {"PUT", "/api/v1/nodes/n/status",
       R"({"metadata": {"name": "n", "labels": {"a": "b"}}, "status": {"capacity": {"cpu": "2"}, "allocatable": {"cpu": "2"}}})"});
  api.Call({"DELETE", "/api/v1/nodes/n"});
  api.Call({.target = "/api/v1/nodes"});
  api.Call({.target = "/apis/storage.k8s.io/v1/csinodes?limit=500&resourceVersion=0"});
  api.Call({"POST", kPodsPath, "{"});
}

std::string PlayCalls(const Send& send) {
  Transcript api(send);
  api.Call({"POST", "/api/v1/namespaces", R"({"metadata": {"name": "team"}})"});
  api.Call({"POST", "/apis/scheduling.k8s.io/v1/priorityclasses",
            R"({"metadata": {"name": "high"}, "value": 9, "preemptionPolicy": "Never"})"});
  // The real server learns of both through caches.
  WallClock().Sleep(1s);
  const std::string start = api.Call({.target = kPodsPath})["metadata"]["resourceVersion"];
  CreateAndBindPods(api);
  UpdatePods(api);
  DeletePods(api);
  ResizeAndHoldAPod(api);
  WriteOtherKinds(api);
  api.Watch("", start);
  api.Watch("&fieldSelector=status.phase%21%3DSucceeded", start);
  api.Watch("&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true", "");
  api.Watch("&sendInitialEvents=true", "");
  return api.text;
}

class SimulatedApiServer : public testing::Test {
 protected:
  HttpReply Answer(const HttpRequest& request) {
    if (request.target.find("watch=true") == std::string::npos) return server_.Handle(request);
    std::variant<Watch, HttpReply> opened = server_.OpenWatch(request);
    if (const auto* refusal = std::get_if<HttpReply>(&opened)) return *refusal;
    HttpReply reply = {200};
    for (const WatchEvent& event : std::get<Watch>(opened).TakeEvents(clock_.Unix() + 1s)) reply.body += event.Line();
    EXPECT_TRUE(std::get<Watch>(opened).HasEnded());
    return reply;
  }

  WallClock clock_;
  KubeApiServer server_{clock_, Draw(1)};
};

TEST_F(SimulatedApiServer, AnswersAsTheRealOneDoes) {
  ControlPlanePrograms programs;
  try {
    programs = ControlPlanePrograms::Find();
  } catch (const std::runtime_error& error) {
    GTEST_SKIP() << error.what();
  }
  const std::string real = RunIsolated([&] {
    // With its cache it serves WatchList only on a newer etcd than conda-forge may have.
    ControlPlane plane(programs, {"--watch-cache=false"});
    return PlayCalls([&](const HttpRequest& request) { return plane.api().Send(request); });
  });
  EXPECT_EQ(PlayCalls([&](const HttpRequest& request) { return Answer(request); }), real);
  EXPECT_EQ(server_.unknown_call(), "");
}

TEST_F(SimulatedApiServer, NamesWhatItDoesNotKnowAndDoesNotGuess) {
  const std::vector<std::pair<HttpRequest, std::string>> calls = {
      {{.target = "/apis/batch/v1/jobs"}, "GET /apis/batch/v1/jobs, because of that resource"},
      {{.target = "/api/v1/pods?labelSelector=a"}, "a labelSelector"},
      {{.target = "/api/v1/pods?fieldSelector=status.podIP%3D1"}, "the fieldSelector status.podIP=1"},
      {{"DELETE", kPodsPath + "/p?dryRun=All"}, "the parameter dryRun"},
      {{"POST", kPodsPath + "/p/eviction", "{}"}, "that verb on that path"},
      {{"POST", "/api/v1/persistentvolumes", "{}"}, "a write to that resource"},
      {Protobuf("POST", kPodsPath, "Pod", Message({{2, Message({{1, "a volume"}})}})), "field 1 of PodSpec"}};
  for (const auto& [request, why] : calls) {
    KubeApiServer server(clock_, Draw(1));
    EXPECT_EQ(server.Handle(request).status, 501);
    EXPECT_THAT(server.unknown_call(), HasSubstr(why));
  }
}

TEST_F(SimulatedApiServer, TellsAWatchFromTooLongAgoToListAfresh) {
  for (int i = 0; i < 5000; ++i)
    Answer({"POST", "/api/v1/nodes", fmt::format(R"({{"metadata": {{"name": "n{}"}}}})", i)});
  const Json event = Json::parse(Answer({.target = "/api/v1/nodes?watch=true&resourceVersion=2"}).body);
  EXPECT_EQ(event["type"], "ERROR");
  EXPECT_EQ(event["object"]["reason"], "Expired");
}

}  // namespace
}  // namespace ykchaos
