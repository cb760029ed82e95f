// The cluster of the live target: the real API server, called with the run's lock held.
#pragma once

#include "harness/live/scheduler_process.h"
#include "harness/live/shared_run.h"
#include "harness/real/kube_cluster.h"

namespace ykchaos {

class LiveCluster : public KubeCluster {
 public:
  LiveCluster(SharedRun& shared, SchedulerProcess& scheduler)
      : KubeCluster(shared.link, shared.clock), shared_(shared), scheduler_(scheduler) {}

  // Without the lock, and never returns. Follows what the scheduler does to pods, whatever its own watch is told.
  [[noreturn]] void WatchPods();

  void SetOutage(bool cut_off) override { shared_.link.SetOutage(cut_off); }
  void StopScheduler() override { scheduler_.Stop(); }
  void StartScheduler() override { scheduler_.Start(); }

  // Just enough for the proxy's threads to get the lock between two calls.
  Duration CallTime(Draw /*draw*/) const override { return 3ms; }
  bool IsBusy() const override { return !scheduler_.monitor.IsReady() || shared_.link.IsBusy(); }

 private:
  HttpReply CallApiServer(const HttpRequest& request) override;
  void NotePodChanged(const std::string& pod_json) override;

  SharedRun& shared_;
  SchedulerProcess& scheduler_;
};

}  // namespace ykchaos
