// The cluster of the live target: each operation is a call to the real API server, made with the run's lock held.
#pragma once

#include <string>

#include "harness/live/link_state.h"
#include "harness/live/scheduler_process.h"
#include "harness/stage/cluster.h"

namespace ykchaos {

class LiveCluster : public Cluster {
 public:
  LiveCluster(Link& link, SchedulerProcess& scheduler) : link_(link), run_(link.shared.run), scheduler_(scheduler) {}

  // Creates the namespaces and priority classes that the scenario's pods need.
  void Prepare();
  // Without the lock, and never returns. Follows what the scheduler does to pods, whatever its own watch is told.
  [[noreturn]] void WatchPods();

  void CreatePod(PodId pod) override;
  void DeletePod(PodId pod) override { Delete(pod, false); }
  void RemovePodAtOnce(PodId pod) override { Delete(pod, true); }
  void TouchPod(PodId pod) override;
  void StartPod(PodId pod) override { SetPhase(pod, "Running", ""); }
  void FinishPod(PodId pod) override { SetPhase(pod, "Succeeded", ""); }
  void RefusePod(PodId pod, ResourceType lacking) override {
    SetPhase(pod, "Failed", "OutOf" + run_.roster().types().KubernetesName(lacking));
  }

  void CreateNode(NodeId node) override;
  void DeleteNode(NodeId node) override;
  void SetCordoned(NodeId node, bool cordoned) override;
  void WriteConfig(std::uint32_t config) override;

  void SetOutage(bool cut_off) override;
  void StopScheduler() override { scheduler_.Stop(); }
  void StartScheduler() override { scheduler_.Start(); }

  // Just enough for the proxy's threads to get the lock between two calls.
  Duration CallTime(Draw /*draw*/) const override { return 3ms; }
  bool IsBusy() const override;

 private:
  // Throws std::runtime_error unless it succeeds. With `may_lose_race`, 404 and 409 are answers too.
  HttpReply Send(const HttpRequest& request, bool may_lose_race = false);
  void SendForPod(const HttpRequest& request);
  void Delete(PodId pod, bool at_once);
  void SetPhase(PodId pod, const std::string& phase, const std::string& reason);

  Link& link_;
  Run& run_;
  SchedulerProcess& scheduler_;
};

}  // namespace ykchaos
