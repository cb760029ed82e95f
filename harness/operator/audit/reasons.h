// Why a pod is pending or was rejected: the oracles' explanation, and what only a dump or a pod list shows.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/audit/pod_facts.h"
#include "oracles/wait_reason.h"

namespace ykchaos {

struct ExplainedPod {
  // Empty for a rejected application whose pods are not known.
  std::string name;
  std::string app;
  std::string queue;
  std::string reason;
  // It was reported Unschedulable, which is what autoscalers look for.
  bool has_signalled = false;

  // The rest is only for a pod that is pending.
  WaitCause cause{};
  // The reason without the pod's own size, which pods that wait for one thing have in common.
  std::string obstacle;
  Duration age{};
  // It is within its queue's guarantee, can never be served, and has waited too long.
  bool is_starved = false;
};

std::string WhyItIsPending(const PodFacts& pod, const ClusterDump& dump, const std::string& by_the_oracles);

// The pods that the shim has failed because the core rejected their application.
std::vector<ExplainedPod> RejectedPods(const ClusterDump& dump);

// What Kubernetes has said against a pod's ask, leaving out what the oracles check for themselves.
std::vector<std::string> UnmodelledRefusals(const PodFacts& pod);

}  // namespace ykchaos
