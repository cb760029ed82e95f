// Dumps and pod lists that were recorded on the live target, and that a test may edit.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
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

}  // namespace ykchaos
