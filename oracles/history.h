// Everything that happened in a run, in order.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "oracles/event.h"
#include "oracles/posted_event.h"
#include "oracles/roster.h"

namespace ykchaos {

// On the live target, the core may take this long to act on an event that the proxy has passed on. It allows for a
// busy machine.
inline constexpr Duration kLiveUnseenLag = 1s;

struct History {
  // A hash of the events, and of the names of the pods and nodes in them.
  std::uint64_t Digest() const;

  // For people: "the core marks low-3 on node-1 as a victim for high-0".
  std::string Describe(const Event& event) const;

  Roster roster;
  std::vector<Event> events;
  std::vector<std::shared_ptr<const QueueConfig>> configs;
  // For each config after the first, the position of the step that wrote it.
  std::vector<std::size_t> reloads;
  // Free text that events point to.
  std::vector<std::string> notes;
  // How long after an event the scheduler may still act as if it had not happened, beyond what the events show.
  Duration unseen_lag = 0s;
  // The Kubernetes events that the scheduler has posted. None if they were not recorded.
  std::optional<std::vector<PostedEvent>> posted;
};

}  // namespace ykchaos
