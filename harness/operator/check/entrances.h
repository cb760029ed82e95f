// The ways for a pod to get into each leaf of a config, past its placement rules and ACLs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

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

}  // namespace ykchaos
