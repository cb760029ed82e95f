// Reads the core's event log, from its REST API, into the events of a history.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "harness/yunikorn/dump/books.h"
#include "oracles/event.h"
#include "oracles/roster.h"

namespace ykchaos {

// The run's time of one of the scheduler's timestamps.
using TimeOfNanoseconds = std::function<Time(std::int64_t)>;

// The core's events of one life of the scheduler.
class CoreEventReader {
 public:
  CoreEventReader(Roster& roster, PodFinder find_pod, TimeOfNanoseconds time_of_nanoseconds)
      : roster_(roster), find_pod_(std::move(find_pod)), time_of_(std::move(time_of_nanoseconds)) {}

  // The id to ask /ws/v1/events/batch for next.
  std::uint64_t next_id() const { return next_id_; }
  // The last batch did not reach the end of the log.
  bool HasMore() const { return has_more_; }
  // An application has come whose originator no list of applications has shown since.
  bool LacksAnOriginator() const { return lacks_originator_; }
  // Throws std::runtime_error if the scheduler has already overwritten some.
  std::vector<Event> ReadBatch(const nlohmann::json& batch);
  // From a list of applications. Each is reported once, at the time that its application was placed.
  std::vector<Event> ReadOriginators(const nlohmann::json& applications);

 private:
  struct Ask {
    bool pending = false;
    bool reported_originator = false;
    NodeId node;
  };
  struct App {
    Time placed = kNever;
    bool has_originator = false;
    NodeId last_placeholder_node;
  };

  std::optional<Event> Translate(const nlohmann::json& record);
  std::optional<Event> TranslateMark(const nlohmann::json& record);
  std::optional<Event> TranslateAppEvent(const nlohmann::json& record, PodId pod);
  std::optional<Event> TranslateNodeEvent(const nlohmann::json& record, PodId pod);

  Roster& roster_;
  PodFinder find_pod_;
  TimeOfNanoseconds time_of_;
  std::uint64_t next_id_ = 0;
  bool has_more_ = false;
  bool lacks_originator_ = false;
  // Those that a rule has made, and that have had no application yet.
  std::set<std::string> unused_queues_;
  IdVector<PodId, Ask> asks_;
  IdVector<AppId, App> apps_;
};

// Puts events that came by several ways in time order. YuniKorn logs the marks of one decision apart and has no event
// for the decision itself, so they are brought together and followed by their kTriggered.
void PutInOrder(std::vector<Event>& events);

}  // namespace ykchaos
