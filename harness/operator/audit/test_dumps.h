// Dumps and pod lists that were recorded on the live target, and that a test may edit.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
#include "harness/operator/audit/audit.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

struct RecordedCluster {
  // "stuck" is the manual's example: the delete of backfill-1, a victim of report-0, has failed.
  explicit RecordedCluster(const std::string& name) {
    const std::string stem = name == "stuck" ? "/examples/operator/" : "/harness/operator/audit/testdata/" + name + "-";
    dump = nlohmann::json::parse(ReadTextFile(YKCHAOS_SOURCE_DIR + stem + "dump.json"));
    pods = nlohmann::json::parse(ReadTextFile(YKCHAOS_SOURCE_DIR + stem + "pods.json"));
  }

  nlohmann::json& Pod(const std::string& name) {
    for (nlohmann::json& pod : pods["items"]) {
      if (pod["metadata"]["name"] == name) return pod;
    }
    return pods.at(name);
  }

  nlohmann::json& Cache() { return dump["rmDiagnostics"]["cache"]; }

  nlohmann::json& App(const std::string& id) {
    for (nlohmann::json& app : dump["applications"]) {
      if (app["applicationID"] == id) return app;
    }
    return dump.at(id);
  }

  // For "healthy": an empty node of 2 CPUs, which has room for the pod more-0 that waits.
  void AddNode(const std::string& name, const nlohmann::json& taints) {
    const nlohmann::json room = {{"vcore", 2000}, {"pods", 110}};
    dump["nodes"][0]["nodesInfo"].push_back(
        {{"nodeID", name}, {"schedulable", true}, {"capacity", room}, {"available", room}});
    Cache()["nodes"][name] = {{"name", name}, {"taints", taints}};
  }

  // For "healthy": a minute-old pod like more-0, of the application `name`, that the core has never heard of.
  nlohmann::json& AddPodWithoutAsk(const std::string& name, const nlohmann::json& status = {{"phase", "Pending"}}) {
    const auto rename = [&](nlohmann::json& metadata) {
      metadata.update(
          {{"name", name}, {"uid", "uid-" + name}, {"annotations", {{"yunikorn.apache.org/app-id", name}}}});
    };
    nlohmann::json listed = Pod("more-0");
    nlohmann::json cached = Cache()["pods"]["default/more-0"];
    rename(listed["metadata"]);
    rename(cached);
    listed["status"] = cached["status"] = status;
    if (status["phase"] == "Pending") Cache()["pods"]["default/" + name] = cached;
    *this = After(1min);
    return pods["items"].emplace_back(listed);
  }

  RecordedCluster WithoutList() const {
    RecordedCluster bare = *this;
    bare.pods = nullptr;
    return bare;
  }

  RecordedCluster After(Duration time) const {
    RecordedCluster later = *this;
    later.dump["timestamp"] = dump["timestamp"].get<std::int64_t>() + std::chrono::nanoseconds(time).count();
    return later;
  }

  std::unique_ptr<ClusterDump> Read() const {
    std::unique_ptr<ClusterDump> read = ParseClusterDump(dump.dump(), "dump.json");
    if (!pods.is_null()) AddPodList(*read, pods.dump(), "pods.json");
    return read;
  }

  nlohmann::json dump;
  nlohmann::json pods;
};

inline Audit AuditOf(const std::vector<RecordedCluster>& clusters) {
  Auditor auditor;
  for (const RecordedCluster& cluster : clusters) auditor.Add(*cluster.Read());
  return auditor.Finish();
}

}  // namespace ykchaos
