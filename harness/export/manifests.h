// A scenario's objects as YAML manifests. They are those of the real targets, changed to suit a cluster that also has
// nodes and controllers of its own.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// The pods of the submit are made by a controller of Kubernetes, whose manifest takes the place of theirs.
bool HasController(const Submit& submit);

// Makes the submit's pods in `roster`. There is one manifest for each, or one for their controller.
std::vector<std::string> ManifestsOf(const Submit& submit, Roster& roster);

// Without the label kubernetes.io/os, most of a cluster's DaemonSets leave a node alone.
enum class OsLabel : bool { kLeftOut, kKept };
std::string NodesManifest(const Roster& roster, const std::vector<std::string>& nodes, OsLabel os_label);

// As JSON patches. One is empty if the edit leaves that part alone.
struct NodePatches {
  std::string of_node;
  std::string of_status;
};
// Also changes the node in `roster`, so that a later manifest has the edit.
NodePatches ApplyEdit(const EditNode& edit, Roster& roster, OsLabel os_label);

// A JSON patch for each type, which the API server refuses for a pod that does not request that type.
std::vector<std::string> ResizePatches(const Resources& request, const ResourceTypes& types);

std::string PriorityClassesManifest(const Scenario& scenario);
std::string NamespaceManifest(const Submitter& submitter, const ResourceTypes& types);
std::string ConfigManifest(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision);

}  // namespace ykchaos
