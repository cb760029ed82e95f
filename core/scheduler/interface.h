// Everything that crosses the core's boundary. What a request points to must outlive the core.
// Go: scheduler-interface/lib/go/api/interface.go
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/base/id.h"
#include "core/base/time.h"
#include "core/model/application.h"
#include "core/model/preemption.h"
#include "core/model/resources.h"
#include "core/scheduler/switches/probes.h"

namespace ykchaos {

struct AppRequest {
  AppId id;
  // Its first pod already has a node, so it must be taken even if no rule places it.
  bool recovered = false;
  // A hash of its name, from which the random draws that break ties are made.
  std::uint64_t key = 0;
  Time created{};
  const std::string* queue = nullptr;
  const Submitter* submitter = nullptr;
  const Gang* gang = nullptr;
  // A member already runs. YuniKorn has no such field: only a fix sets it.
  bool has_started = false;
};

struct AskRequest {
  AskId id;
  // Unset for a foreign allocation, which is a pod of another scheduler.
  AppId app;
  const Resources* size = nullptr;
  std::uint64_t key = 0;
  // In whole seconds of the cluster's clock.
  Time created{};
  std::int32_t priority = 0;
  // Set if it is already placed.
  NodeId node;
  NodeId required_node;
  int task_group = kNoTaskGroup;
  bool placeholder = false;
  bool originator = false;
  bool preemptible = true;
  bool may_preempt = true;
  // A static pod: a foreign allocation that its node owns.
  bool is_static = false;
  // Book it even if its node is unknown. YuniKorn has no such field: only a fix sets it.
  bool may_be_orphan = false;
};

// The core's messages to the shim.
class ResourceManager {
 public:
  virtual ~ResourceManager() = default;
  virtual void AppAccepted(AppId app) = 0;
  virtual void AppChanged(AppId app, AppState state) = 0;
  virtual void AskRejected(AskId ask) = 0;
  virtual void Allocated(AskId ask, NodeId node) = 0;
  virtual void Released(AskId ask, ReleaseType type) = 0;
  // More nodes would help this ask.
  virtual void Unschedulable(AskId ask) = 0;
};

// Asks of one shape have the same size, and get the same answers from the predicates.
using Shape = std::uint32_t;
inline constexpr Shape kUniqueShape = 0;

// The core's synchronous questions to the shim.
class Predicates {
 public:
  virtual ~Predicates() = default;
  // Whether the pod may run on the node at all: every predicate but the one for resources.
  virtual bool Suits(AskId ask, NodeId node) const = 0;
  // Runs every predicate as if the first few `victims` were gone. Returns how many of them must go for the pod to fit,
  // which is never below `least`, or nothing if it does not fit even then. `least` must not exceed their number.
  virtual std::optional<std::size_t> FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                                 std::size_t least) const = 0;

  // YuniKorn has no such questions: only fixes ask them. The first is whether host ports, pod affinity and spread would
  // let the pod on once some pods have gone. The second is whether its affinity is to the other pod.
  virtual bool NeighboursAllow(AskId ask, NodeId node, const std::function<bool(AskId)>& is_gone) const = 0;
  virtual bool IsDrawnTo(AskId ask, AskId other) const = 0;
  // Whether `newcomer`, on `its_node`, would bar an ask from a node that it may go to once those pods have gone.
  virtual bool WouldBar(AskId newcomer, NodeId its_node, AskId ask, NodeId node,
                        const std::function<bool(AskId)>& is_gone) const = 0;

  // These three only save time. The first is whether the node's labels, taints and cordon let the pod on. The last is a
  // count that grows whenever an answer may have changed.
  virtual bool IsOpenTo(AskId ask, NodeId node) const = 0;
  virtual Shape ShapeOf(AskId ask) const = 0;
  virtual std::uint64_t changes() const = 0;
  // How many of those were only the first news of a pod.
  virtual std::uint64_t arrivals() const { return 0; }

  bool Fits(AskId ask, NodeId node) const { return FitsWithout(ask, node, {}, 0).has_value(); }
};

// The core's decisions, for whoever watches. Nothing here feeds back into scheduling.
class Journal {
 public:
  virtual ~Journal() = default;
  virtual void AppPlaced(AppId app, const std::string& queue_path, bool is_made_for_it) = 0;
  virtual void AppEntered(AppId app, AppState state) = 0;
  virtual void AskAdded(AskId ask) = 0;
  virtual void AskRemoved(AskId ask) = 0;
  // `recovered` is an allocation that arrived with its node, and was not the core's choice.
  virtual void Booked(AskId ask, NodeId node, bool recovered) = 0;
  virtual void Unbooked(AskId ask, NodeId node) = 0;
  virtual void Reserved(AskId ask, NodeId node) = 0;
  virtual void Unreserved(AskId ask, NodeId node) = 0;
  // Quota preemption has no asker. The marks of one attempt come together, and then its Triggered.
  virtual void Marked(AskId victim, NodeId node, AskId asker, PreemptionKind kind) = 0;
  virtual void Triggered(AskId ask, NodeId node) = 0;
  virtual void TriggerWithdrawn(AskId ask) = 0;
  // Not repeated while an ask keeps failing in the same way.
  virtual void AttemptFailed(AskId ask, AttemptFailure why) = 0;
  // The pod is sent a Kubernetes event: it does not fit a quota, or a predicate has refused it. Once for each ask.
  virtual void WaitExplained(AskId ask) = 0;
  virtual void ConfigApplied() = 0;
  virtual void Reached(Probe probe) = 0;
};

// Thrown where YuniKorn's process would panic and exit. The core that threw it must not be used again.
enum class Panic : std::uint8_t { kTimeoutWithPlainAsk, kEmptyQuotaTarget, kUndoneSwap };

}  // namespace ykchaos
