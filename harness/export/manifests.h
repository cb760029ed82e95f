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

std::string NodesManifest(const Roster& roster, const std::vector<std::string>& nodes);
std::string PriorityClassesManifest(const Scenario& scenario);
std::string NamespaceManifest(const Submitter& submitter);
std::string ConfigManifest(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision);

}  // namespace ykchaos
