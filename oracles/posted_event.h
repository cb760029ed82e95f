// The Kubernetes events of the scheduler's that a rule looks for. Users see them with `kubectl describe`.
#pragma once

#include <cstdint>

#include "core/base/enum_names.h"
#include "core/base/id.h"
#include "core/base/time.h"

namespace ykchaos {

enum class Posted : std::uint8_t {
  // On a pod: it does not fit its queue or its user's quota, or a predicate has refused it. These are one kind because
  // the Kubernetes client takes the second of them for a repeat of the first, and does not send its text.
  kWhyItWaits,
  // On a pod that the scheduler fails.
  kApplicationFailed,
  // On the originator of a Soft gang that has timed out.
  kGangFellBack,
  // On a node.
  kNodeAccepted,
  kNodeDeleted,
};
inline constexpr auto kPostedKinds = NameEnum<Posted>("Kubernetes event", "why-it-waits", "application-failed",
                                                      "gang-fell-back", "node-accepted", "node-deleted");

constexpr bool IsAboutNode(Posted kind) { return kind == Posted::kNodeAccepted || kind == Posted::kNodeDeleted; }

struct PostedEvent {
  Posted kind;
  // One of the two is set.
  PodId pod;
  NodeId node;
  Time at{};
};

}  // namespace ykchaos
