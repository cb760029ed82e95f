#include "harness/live/live_cluster.h"

#include <stdexcept>
#include <string_view>

#include "core/base/json_fields.h"

namespace ykchaos {

HttpReply LiveCluster::CallApiServer(const HttpRequest& request) {
  const UnixTime began = shared_.clock.Unix();
  HttpReply reply = shared_.api.Send(request);
  shared_.NoteDelay("the API server", shared_.clock.Since(began));
  return reply;
}

void LiveCluster::NotePodChanged(const std::string& pod_json) {
  shared_.link.pods.Observe(nlohmann::json::parse(pod_json));
}

void LiveCluster::WatchPods() {
  std::string version = "0";
  while (true) {
    LineSplitter lines;
    const auto on_data = [&](std::string_view data) {
      for (const std::string& line : lines.Feed(data)) {
        const nlohmann::json event = nlohmann::json::parse(line);
        const std::string type = event.value("type", "ERROR");
        if (type == "ERROR") throw std::runtime_error("the watch on the cluster's pods failed: " + line);
        version = Field(Field(event, "object"), "metadata").value("resourceVersion", version);
        const SharedRun::Lock lock = shared_.Enter();
        shared_.link.pods.Observe(Field(event, "object"), type == "DELETED");
        shared_.WakeLoop();
      }
      return true;
    };
    shared_.api.Stream(
        {.target = "/api/v1/pods?watch=true&resourceVersion=" + version}, [](const HttpReply&) {}, on_data);
    shared_.clock.Sleep(100ms);
  }
}

}  // namespace ykchaos
