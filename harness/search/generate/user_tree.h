// A user's own queue config, and the ways for a pod to get into each of its leaves.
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
  // The nearest guarantee on that path, and the lowest max.
  Resources guaranteed;
  Resources max;
};

struct UserTree {
  std::shared_ptr<const QueueConfig> config;
  ResourceTypes types;
  // In the order of their leaves. Of the leaves that rules can create below one parent, a few stand for all.
  std::vector<Entrance> entrances;
};

// Sends the simulated core an application for each likely queue, namespace, user and group, and sees where they land.
UserTree MapUserTree(std::shared_ptr<const QueueConfig> config, const ResourceTypes& types);

}  // namespace ykchaos
