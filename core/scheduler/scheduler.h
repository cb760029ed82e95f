// The scheduler core as the shim sees it. Single-threaded; each call is atomic and happens at `environment.now`.
// Go: core/pkg/scheduler/{context.go,partition.go}
#pragma once

#include "core/scheduler/core.h"
#include "core/scheduler/cycle.h"
#include "core/scheduler/interface.h"

namespace ykchaos {

class Scheduler {
 public:
  // A config must have a default partition, and outlive the scheduler.
  Scheduler(const CoreEnvironment& environment, const QueueConfig& config);

  void Reconfigure(const QueueConfig& config);

  // A node starts unschedulable.
  void AddNode(NodeId id, const Resources& capacity);
  void SetCapacity(NodeId id, const Resources& capacity);
  void SetSchedulable(NodeId id, bool schedulable);
  void RemoveNode(NodeId id);

  void AddApplication(const AppRequest& request);
  void RemoveApplication(AppId id);

  // The request must have a size. If it names a node it is booked there, with no check of room or quota. A foreign one
  // must name a node.
  void AddAsk(const AskRequest& request);
  // Unlike AddAsk, which also resizes, this does nothing for an unknown id. Only a fix calls it.
  void Resize(AskId id, const Resources& size);
  // An unknown id does nothing.
  void Release(AskId id, ReleaseType type);

  CycleOutcome Cycle();

  Time NextTimer() const { return core_.timers.empty() ? kNever : core_.timers.begin()->at; }
  // Runs the timers that are due. Throws Panic where YuniKorn would panic.
  void FireTimers();

  // For snapshots and tests.
  const Core& state() const { return core_; }

 private:
  void ConfigurePartitions(const QueueConfig& config);
  void DropAllocationsOn(Node& node);
  void AddForeign(const AskRequest& request);
  void ReleaseFromApplication(Ask& ask, ReleaseType type);
  void Fire(const Timer& timer);
  void ReviewTrigger(Ask& ask);
  void ResizeRoot(const Resources& added, const Resources& removed);
  void FitRootToAbsentNode(NodeId id);
  void AfterChange();

  Core core_;
};

}  // namespace ykchaos
