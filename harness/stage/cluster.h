// What users, kubelets and controllers can do to a cluster. Each target implements this. The methods are Kubernetes
// operations and not steps: the director makes a step such as `drain` out of several of them.
#pragma once

#include <cstdint>

#include "core/base/draws.h"
#include "core/base/id.h"
#include "core/model/resources.h"
#include "oracles/event.h"
#include "oracles/roster.h"

namespace ykchaos {

// The target records what comes of each call, at once or when its API server reports it. A call on an object that has
// gone meanwhile does nothing.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // A pod that starts on a node is created there.
  virtual void CreatePod(PodId pod) = 0;
  // A pod that holds room, or has a finalizer, terminates first.
  virtual void DeletePod(PodId pod) = 0;
  // This takes its finalizer off too.
  virtual void RemovePodAtOnce(PodId pod) = 0;
  virtual void AddFinalizer(PodId pod) = 0;
  virtual void TouchPod(PodId pod) = 0;
  virtual void ResizePod(PodId pod, Revision revision) = 0;
  virtual void StartPod(PodId pod) = 0;
  virtual void FinishPod(PodId pod) = 0;
  virtual void FailPod(PodId pod, FailReason reason) = 0;
  // `lacking` is the resource type that the node is out of.
  virtual void RefusePod(PodId pod, ResourceType lacking) = 0;

  virtual void CreateNode(NodeId node) = 0;
  virtual void DeleteNode(NodeId node) = 0;
  virtual void EditNode(NodeId node, Revision revision) = 0;
  virtual void SetCordoned(NodeId node, bool cordoned) = 0;

  // `config` is an index into History::configs.
  virtual void WriteConfig(std::uint32_t config) = 0;
  // During an outage the scheduler's calls fail and its watches stand still. Nobody else notices.
  virtual void SetOutage(bool cut_off) = 0;
  virtual void StopScheduler() = 0;
  virtual void StartScheduler() = 0;

  // How long a client should let pass before its next call. A real call takes its own time.
  virtual Duration CallTime(Draw draw) const = 0;
  // Whether the scheduler is starting, or has a call in flight, a retry pending or a watch event on its way.
  virtual bool IsBusy() const = 0;
};

}  // namespace ykchaos
