// What one of the scheduler's requests to the API server means to a run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/real/http.h"
#include "oracles/event.h"
#include "oracles/posted_event.h"

namespace ykchaos {

// The kinds of object whose lists and watches a run looks into.
enum class Kind : std::uint8_t { kOther, kPod, kNode, kConfigMap };

struct SchedulerRequest {
  // A call on one pod.
  std::optional<Call> call;
  std::string pod;
  // For a bind.
  std::string node;
  // For the create of a placeholder.
  std::string app;
  std::string task_group;
  std::string owner_uid;

  // A list or a watch.
  Kind listed = Kind::kOther;
  bool is_watch = false;
  // The watch starts with an event for each object that exists.
  bool sends_initial_events = false;

  // The post of a Kubernetes event that a rule looks for, and the UID of its pod or the name of its node.
  std::optional<Posted> posted;
  std::string regarding;
};

// A body may be JSON or Kubernetes protobuf. One that cannot be read leaves the names empty.
SchedulerRequest ReadRequest(const HttpRequest& request);

}  // namespace ykchaos
