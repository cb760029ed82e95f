// The simulated API server. Its store is the run's cluster state, and each change goes out to the watcher.
#pragma once

#include <cstdint>

#include "harness/stage/run.h"

namespace ykchaos {

inline constexpr int kStatusOk = 200;
inline constexpr int kStatusNotFound = 404;
inline constexpr int kStatusConflict = 409;

// Told of each change once it is made. It reads the object from the run's cluster state.
class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void Changed(PodId pod) = 0;
  virtual void Changed(NodeId node) = 0;
  virtual void ConfigChanged() = 0;
};

class ApiServer {
 public:
  explicit ApiServer(Run& run) : run_(run) {}

  void set_watcher(Watcher* watcher) { watcher_ = watcher; }

  // These return an HTTP status.
  int Create(PodId pod);
  int Bind(PodId pod, NodeId node);
  int Delete(PodId pod);
  int Remove(PodId pod);
  // Makes a change to the status, the metadata or the size of a pod that has not ended.
  int Update(Event change);

  // The pod that now has this one's name.
  PodId Namesake(PodId pod) const;

  void Change(Event node_change);
  void WriteConfig(std::uint32_t config);

 private:
  int Commit(const Event& change);

  Run& run_;
  Watcher* watcher_ = nullptr;
  IdVector<PodId, PodId> successors_;
};

}  // namespace ykchaos
