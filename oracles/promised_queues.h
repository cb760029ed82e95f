// The queue tree as the user last wrote it, which is what the user was promised. The rules read this, and never the
// core's copy, which may be wrong.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/model/queue_config.h"
#include "core/model/queue_properties.h"

namespace ykchaos {

struct PromisedQueue {
  // Whether `other` is this queue or lies below it.
  bool Holds(const PromisedQueue& other) const {
    return &other == this || (other.parent != nullptr && Holds(*other.parent));
  }

  std::string path;
  // Queues are numbered from 0, and keep their numbers across reloads.
  std::size_t index = 0;
  const PromisedQueue* parent = nullptr;
  // Null if the config does not list it: a rule made it, or a reload left it out.
  const QueueSpec* spec = nullptr;
  // A reload left it out. It keeps the settings that it last had.
  bool dropped = false;
  const QueueQuota* child_template = nullptr;
  Properties properties;
  QueueSettings settings;
  Resources guaranteed;
  Resources max;
  std::uint64_t max_applications = 0;
  std::span<const Limit> limits;
};

class PromisedQueues {
 public:
  // `config` must outlive this. Queues that were found before stay valid, with their new settings.
  void Write(const PartitionConfig& config);
  const PartitionConfig& config() const { return *config_; }

  // A leaf that the config does not list is dynamic, and takes the nearest child template.
  const PromisedQueue& Leaf(std::string_view path);
  // A queue that a reload dropped is draining and takes no new application. If it gets one all the same, the core
  // has removed it and a placement rule has made it again, as a dynamic queue.
  void NoteNewApplication(std::string_view path);
  // The core removes a dynamic leaf that is empty. When a rule makes it again, it gets the current child template.
  void NoteMadeByRule(std::string_view path, bool config_is_in_flight);
  // A namespace's annotations set the limits of the dynamic leaf that its application is put in.
  void NoteNamespace(std::string_view path, const NamespaceQuota& quota);
  std::size_t size() const { return queues_.size(); }
  const std::map<std::string, PromisedQueue, std::less<>>& by_path() const { return queues_; }
  Duration LongestQuotaDelay() const;
  Duration LongestBackoff() const;

 private:
  PromisedQueue& Intern(std::string_view path);
  void Write(PromisedQueue& queue, const QueueSpec& spec);

  const PartitionConfig* config_ = nullptr;
  std::map<std::string, PromisedQueue, std::less<>> queues_;
};

// The queue and its ancestors, for range-for.
struct PathOf {
  struct Iterator {
    const PromisedQueue& operator*() const { return *queue; }
    void operator++() { queue = queue->parent; }
    bool operator==(const Iterator&) const = default;
    const PromisedQueue* queue;
  };
  Iterator begin() const { return {&leaf}; }
  static Iterator end() { return {nullptr}; }

  const PromisedQueue& leaf;
};

// The lowest queue that holds both.
const PromisedQueue& CommonAncestor(const PromisedQueue& one, const PromisedQueue& other);

// A priority in `leaf` as `top` sees it. Each queue between them adds its offset, and a priority fence hides all that
// lies below it. With a null `top`, root counts too.
std::int64_t RankBelow(const PromisedQueue* top, const PromisedQueue& leaf, std::int64_t priority);

}  // namespace ykchaos
