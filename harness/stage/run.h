// What all the parts of one run share, on any target.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/draws.h"
#include "core/scheduler/switches/probes.h"
#include "faults/fault_plan.h"
#include "faults/gate.h"
#include "harness/scenario/scenario.h"
#include "harness/stage/event_loop.h"
#include "oracles/cluster_state.h"
#include "oracles/history.h"

namespace ykchaos {

class Run {
 public:
  // `played` must outlive the run.
  Run(const Scenario& played, std::uint64_t seed);

  Time now() const { return loop.now(); }
  Roster& roster() { return history.roster; }
  const Roster& roster() const { return history.roster; }

  // The roster has these as they were created.
  const NodeSpec& SpecNow(NodeId node) const { return roster().Spec(node, cluster.nodes[node].revision); }
  const Resources& RequestNow(PodId pod) const { return roster().Request(pod, cluster.pods[pod].revision); }

  void Record(Event event) {
    event.at = now();
    RecordAtItsTime(event);
  }
  // The scheduler has been sent an object in this state.
  void RecordDelivery(NodeId node, bool exists, Revision revision);
  void RecordDelivery(PodId pod, const Resources& request);
  // For a real scheduler, whose events are read late.
  void RecordAtItsTime(const Event& event);
  std::uint32_t AddNote(std::string text);
  // The scheduler has posted a Kubernetes event on this pod or node. That changes nothing else in the run.
  void RecordPosted(Posted kind, PodId pod, NodeId node = {}) {
    if (history.posted) history.posted->push_back({kind, pod, node, now()});
  }
  void Note(Probe probe, bool reached = true) {
    if (reached) probes.Add(probe);
  }

  // Passes through a fail point, and records the fault if one fires.
  const FaultSpec* Hit(FailPoint point, PodId pod) { return faults.Covers(point) ? Hit(point, pod, {}) : nullptr; }
  const FaultSpec* Hit(FailPoint point, NodeId node) { return faults.Covers(point) ? Hit(point, {}, node) : nullptr; }

  // The fault gate. `during_outage` says whether the call began in one.
  CallFate PassCall(Call call, PodId pod, bool during_outage);
  WatchFate PassWatchEvent(PodId pod) { return WatchFate::Under(Hit(FailPoint::kPodWatch, pod)); }
  WatchFate PassWatchEvent(NodeId node) { return WatchFate::Under(Hit(FailPoint::kNodeWatch, node)); }

  // The next draw of this pod.
  Draw DrawFor(Site site, PodId pod) { return draws.At(site, roster().pods()[pod].key, draw_counts_.Ensure(pod)++); }

  const Scenario& scenario;
  const Draws draws;
  EventLoop loop;
  FaultPlan faults;
  History history;
  ClusterState cluster;
  ProbeSet probes;
  // Sees each event once it is applied to `cluster`. It may schedule actions, and must not record.
  SmallFunction<const Event&> observer = [](const Event&) {};

 private:
  const FaultSpec* Hit(FailPoint point, PodId pod, NodeId node);

  IdVector<PodId, std::uint32_t> draw_counts_;
};

}  // namespace ykchaos
