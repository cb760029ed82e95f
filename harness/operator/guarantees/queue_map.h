// A config as pods meet it: the leaves that they can get into, what each may claim, and the cluster that holds it all.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "harness/operator/check/entrances.h"
#include "harness/operator/check/setting.h"
#include "oracles/promised_queues.h"

namespace ykchaos {

// No container starts with less. An amount below it is most often one that was written with no unit.
inline constexpr std::int64_t kLeastPodMemory = 4 * kMebibyte;

// The type of which `limit` allows less than any real pod requests, if there is one.
std::optional<ResourceType> TinyType(const Resources& limit);

struct OpenLeaf {
  const PromisedQueue* queue = nullptr;
  std::vector<Entrance> entrances;
};

// What the pods of one leaf are promised of one resource type.
struct Claim {
  const OpenLeaf* leaf = nullptr;
  // Whose guarantee it is: the leaf's own, or else its nearest ancestor's, less what that gives to other queues.
  const PromisedQueue* owner = nullptr;
  ResourceType type = kVcore;
  std::int64_t amount = 0;
};

class QueueMap {
 public:
  // The config must be runnable.
  QueueMap(std::shared_ptr<const QueueConfig> config, ResourceTypes types, std::vector<Entrance> entrances);
  // It cannot be copied, because its members point at each other.
  QueueMap(const QueueMap&) = delete;
  QueueMap& operator=(const QueueMap&) = delete;

  const std::shared_ptr<const QueueConfig>& config() const { return config_; }
  const PartitionConfig& partition() const { return *config_->DefaultPartition(); }
  // The config's own, and those that its misspelt ones stand for.
  const ResourceTypes& types() const { return types_; }
  const std::vector<Entrance>& entrances() const { return entrances_; }
  // The configured queues, each after its parent.
  const std::vector<const PromisedQueue*>& configured() const { return configured_; }
  const std::vector<OpenLeaf>& leaves() const { return leaves_; }
  const std::vector<Claim>& claims() const { return claims_; }
  // The number of queues. Every PromisedQueue::index is below it.
  std::size_t size() const { return queues_.size(); }

  // The open leaves that are this queue, or below it.
  const std::vector<const OpenLeaf*>& LeavesUnder(const PromisedQueue& queue) const { return under_[queue.index]; }
  // What the guarantees of the queues below this one come to.
  const Resources& GivenBelow(const PromisedQueue& queue) const { return given_below_[queue.index]; }
  // The smallest cluster that holds every guarantee.
  const Resources& cluster() const { return given_below_[configured_[0]->index]; }

  // The queue's guarantee with each misspelt type put right, and without those that no pod can request.
  Resources MeantGuarantee(const PromisedQueue& queue) const;
  // The type that a pod would have to request to count against `type`, as its author meant it.
  std::optional<ResourceType> Meant(ResourceType type) const { return meant_[type]; }

 private:
  void ReadTypes();
  void CountGuarantee(const PromisedQueue& queue);
  bool HasRoomForAnother(const PromisedQueue& dynamic_leaf) const;
  void AddClaims(const OpenLeaf& leaf);

  std::shared_ptr<const QueueConfig> config_;
  ResourceTypes types_;
  std::vector<Entrance> entrances_;
  std::vector<std::optional<ResourceType>> meant_;
  PromisedQueues queues_;
  std::vector<const PromisedQueue*> configured_;
  std::vector<OpenLeaf> leaves_;
  std::vector<std::vector<const OpenLeaf*>> under_;
  std::vector<Resources> given_below_;
  std::vector<Claim> claims_;
};

// The amount of `type` in the queue's max, or else in its guarantee, as a setting.
Setting AmountSetting(const QueueMap& map, const PromisedQueue& queue, Setting::Kind kind, ResourceType type);

}  // namespace ykchaos
