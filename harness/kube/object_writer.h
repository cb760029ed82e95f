// A scenario's pods, nodes and configs as Kubernetes objects, in JSON.
#pragma once

#include <cstdint>
#include <string>

#include "core/model/queue_config.h"
#include "oracles/roster.h"

namespace ykchaos {

// Holds the pod's id, which tells a re-created pod from the one before.
inline constexpr const char* kPodIdAnnotation = "ykchaos/pod";
// Counts the changes to a node or to the config.
inline constexpr const char* kRevisionAnnotation = "ykchaos/revision";

std::string PodJson(const Roster& roster, PodId pod);
// A merge patch for the pod's `resize` subresource.
std::string ResizeJson(const Roster& roster, PodId pod, Revision revision);
std::string NodeJson(const Roster& roster, NodeId node, Revision revision = 0);
std::string NamespaceJson(const Submitter& submitter, const ResourceTypes& types);
// The class also carries the pod's opt-out and preemption policy, so that its placeholders get them too.
std::string PriorityClassJson(const PodSpec& pod);
// The revision makes every reload a change, so that each one is seen to reach the shim.
std::string ConfigMapJson(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision);

}  // namespace ykchaos
