// Keeps the run's pods in step with the API server's, and knows them by their Kubernetes names and UIDs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "harness/stage/run.h"

namespace ykchaos {

// A pod with no grace left and no finalizer is removed by the call that made it so.
bool IsBeingRemoved(const nlohmann::json& metadata);

class PodMirror {
 public:
  explicit PodMirror(Run& run) : run_(run) {}

  // Records whatever the object shows that is new. Copies come by several ways, and the older ones are ignored.
  PodId Observe(const nlohmann::json& object, bool deleted = false);

  // The id for a placeholder that the shim is about to create. None if no gang of the scenario has that group.
  PodId ExpectPlaceholder(const std::string& name, const std::string& app, const std::string& task_group,
                          const std::string& owner_uid);

  // None for a pod that is not the run's.
  PodId ByUid(const std::string& uid) const;
  // The latest pod of that name.
  PodId ByName(const std::string& name) const;

  // The REST path of a pod that was observed.
  std::string PathOf(PodId pod) const { return known_[pod].path; }
  const std::string& UidOf(PodId pod) const { return known_[pod].uid; }
  // Its UID and its name. Empty for a pod that was never observed.
  std::vector<std::string> ClusterNamesOf(PodId pod) const;

 private:
  struct Known {
    std::string uid;
    std::string path;
    std::uint64_t version = 0;
  };

  PodId Identify(const nlohmann::json& metadata);
  void ObserveStatus(PodId pod, const nlohmann::json& status);

  Run& run_;
  IdVector<PodId, Known> known_;
  std::map<std::string, PodId> by_uid_;
  std::map<std::string, PodId> by_name_;
};

}  // namespace ykchaos
