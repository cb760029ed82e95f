// The ways for a pod to get into each leaf of a config, past its placement rules and ACLs.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// An applicant's namespace, where no rule reads it. Unlike `default`, it is unlikely to name a queue.
inline constexpr const char* kPlainNamespace = "workloads";

struct Entrance {
  // What the pod says.
  std::string queue;
  Submitter submitter;
  // Where the placement rules then put it.
  std::string leaf;
  // The entrance is open: any number of other users can get in the same way.
  bool is_open = false;
  // The nearest guarantee on that path, and the lowest max.
  Resources guaranteed;
  Resources max;
};

// Works out from each rule what a pod must say, for each user and group that the config names, and has the simulated
// core place them all. In the order of their leaves. Of the leaves that rules can create below one parent, a few stand
// for all.
std::vector<Entrance> FindEntrances(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types);

// Pods that between them try every way into `partition`, also as each user and group that the filters of `other` name.
// They have no `leaf` yet. The user of a stranger is `nobody`.
std::vector<Entrance> ApplicantsToCompare(const PartitionConfig& partition, const PartitionConfig& other);

// Gives each the leaf that the simulated core puts it in, or an empty one if it is rejected.
void PlaceApplicants(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types,
                     std::span<Entrance> applicants);

}  // namespace ykchaos
