// A simulated Kubernetes API server: as much of the real one as a scheduler and a run's own steps use. It answers at
// once, in JSON, and knows nothing of sockets, latency or faults.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>

#include "core/base/draws.h"
#include "harness/real/api_path.h"
#include "harness/real/http.h"
#include "harness/stage/clock.h"
#include "harness/virtual/api/object_store.h"
#include "harness/virtual/api/watch.h"

namespace ykchaos {

class KubeApiServer {
 public:
  // `uids` decides the UIDs of the objects.
  KubeApiServer(const Clock& clock, Draw uids) : clock_(clock), uids_(uids) {}

  // Any request but a watch.
  HttpReply Handle(const HttpRequest& request);
  std::variant<Watch, HttpReply> OpenWatch(const HttpRequest& request);

  // The first call that it could not answer as the real one would, and why. Nothing after that can be trusted.
  const std::string& unknown_call() const { return unknown_call_; }

  // Told of each change to a pod as it is made.
  std::function<void(const nlohmann::json& pod, bool is_gone)> on_pod_change = [](const nlohmann::json&, bool) {};

 private:
  struct Call {
    const ResourceKind& kind;
    const ApiPath& path;
    nlohmann::json body;
  };

  template <typename Result, typename Answer>
  Result Guarded(const HttpRequest& request, const Answer& answer);
  HttpReply Route(const HttpRequest& request);
  HttpReply List(const Call& call) const;
  HttpReply Create(Call call);
  HttpReply Update(Call call);
  HttpReply Bind(const Call& call);
  HttpReply Delete(const Call& call);

  StoredObject Require(const Call& call) const;
  StoredObject Write(const ResourceKind& kind, nlohmann::json object, bool is_removal = false);
  std::string TimeIn(std::int64_t seconds) const;
  std::string NewUid();

  const Clock& clock_;
  Draw uids_;
  std::uint64_t uids_made_ = 0;
  ObjectStore store_;
  std::string unknown_call_;
};

}  // namespace ykchaos
