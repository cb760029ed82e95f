// Hands out one resource type to leaves, as far as the cluster, maxima, limits and maxapplications allow.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/operator/guarantees/queue_map.h"

namespace ykchaos {

// What one user has in one leaf.
struct Holding {
  Submitter Who() const;

  const OpenLeaf* leaf = nullptr;
  const Entrance* entrance = nullptr;
  // Which of the many users of an open entrance. The first is 0.
  int peer = 0;
  // An amount of the resource type or, in the result of Crowd, a number of applications.
  std::int64_t amount = 0;
};
using Holdings = std::vector<Holding>;

std::int64_t TotalOf(const Holdings& holdings);

class Ledger {
 public:
  Ledger(const QueueMap& map, ResourceType type, std::int64_t cluster);

  // Gives the leaf up to `wanted` more, in multiples of `step`, through as many users as it takes.
  Holdings Take(const OpenLeaf& leaf, std::int64_t wanted, std::int64_t step = 1);
  // Starts applications in the leaf until a maxapplications stops that. None if nothing would.
  Holdings Crowd(const OpenLeaf& leaf);

  // Makes the room of these free again. What they count against limits and maxapplications stays, since nothing is
  // ever preempted for those.
  void CountAsEvictable(const Holdings& holdings);

  std::int64_t Used(const PromisedQueue& queue) const { return queues_[queue.index].amount; }
  // The setting that ended the last Take. None if that was the cluster's size, or if nothing did.
  std::optional<Setting> Refusal() const;

 private:
  struct Usage {
    std::int64_t amount = 0;
    std::int64_t applications = 0;
  };
  // How much is left under one ceiling.
  struct Room {
    std::int64_t left = 0;
    const PromisedQueue* queue = nullptr;
    Setting::Kind kind{};
    const Limit* limit = nullptr;
  };

  // Calls `visit(queue, limit, usage)` for each limit that holds for the user.
  template <typename Visit>
  void ForEachLimit(const Holding& holding, const Visit& visit);
  Room QueueRoom(const OpenLeaf& leaf) const;
  Room UserRoom(const Holding& holding);
  Room ApplicationRoom(const Holding& holding);
  void Charge(const Holding& holding, Usage added);

  const QueueMap* map_;
  ResourceType type_;
  std::int64_t cluster_;
  std::vector<Usage> queues_;
  // By queue, whether it is a group's, and name.
  std::map<std::tuple<std::size_t, bool, std::string>, Usage> users_;
  // The users who have started an application. Each has just one, which holds all that the user takes.
  std::set<std::pair<const Entrance*, int>> started_;
  Room refusal_;
};

}  // namespace ykchaos
