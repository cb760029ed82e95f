// The cluster of a real scheduler: each operation is a call to a Kubernetes API server. The target says how to reach
// that server, and starts and stops the scheduler.
#pragma once

#include <string>

#include "harness/real/http.h"
#include "harness/real/scheduler_link.h"
#include "harness/stage/clock.h"
#include "harness/stage/cluster.h"

namespace ykchaos {

class KubeCluster : public Cluster {
 public:
  KubeCluster(SchedulerLink& link, Clock& clock) : link_(link), run_(link.run), clock_(clock) {}

  // Creates the namespaces and priority classes that the scenario's pods need.
  void Prepare();

  void CreatePod(PodId pod) override;
  void DeletePod(PodId pod) override { Delete(pod, false); }
  void RemovePodAtOnce(PodId pod) override;
  void AddFinalizer(PodId pod) override;
  void ResizePod(PodId pod, Revision revision) override;
  void TouchPod(PodId pod) override;
  void StartPod(PodId pod) override { SetPhase(pod, "Running", ""); }
  void FinishPod(PodId pod) override { SetPhase(pod, "Succeeded", ""); }
  void FailPod(PodId pod, FailReason reason) override { SetPhase(pod, "Failed", std::string(kFailReasons[reason])); }
  void RefusePod(PodId pod, ResourceType lacking) override {
    SetPhase(pod, "Failed", "OutOf" + run_.roster().types().KubernetesName(lacking));
  }

  void CreateNode(NodeId node) override;
  void DeleteNode(NodeId node) override;
  void EditNode(NodeId node, Revision revision) override;
  void SetCordoned(NodeId node, bool cordoned) override;
  void WriteConfig(std::uint32_t config) override;

 private:
  virtual HttpReply CallApiServer(const HttpRequest& request) = 0;
  // With the pod as one of our calls has left it, for a target that would otherwise hear of that only later.
  virtual void NotePodChanged(const std::string& /*pod_json*/) {}

  // Throws std::runtime_error unless it succeeds. With `may_lose_race`, 404 and 409 are answers too.
  HttpReply Send(const HttpRequest& request, bool may_lose_race = false);
  void SendForPod(const HttpRequest& request);
  void Delete(PodId pod, bool at_once);
  void SetPhase(PodId pod, const std::string& phase, const std::string& reason);

  SchedulerLink& link_;
  Run& run_;
  Clock& clock_;
};

}  // namespace ykchaos
