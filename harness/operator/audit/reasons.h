// Why a pod is pending or was rejected: the oracles' explanation, and what only a dump or a pod list shows.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/audit/pod_facts.h"

namespace ykchaos {

struct ExplainedPod {
  // Empty for a rejected application whose pods are not known.
  std::string name;
  std::string app;
  std::string queue;
  std::string reason;
  // It was reported Unschedulable, which is what autoscalers look for.
  bool has_signalled = false;
};

std::string WhyItIsPending(const PodFacts& pod, const ClusterDump& dump, const std::string& by_the_oracles);

// The pods that the shim has failed because the core rejected their application.
std::vector<ExplainedPod> RejectedPods(const ClusterDump& dump);

// What Kubernetes has said against a pod's ask, leaving out what the oracles check for themselves.
std::vector<std::string> UnmodelledRefusals(const PodFacts& pod);

}  // namespace ykchaos
