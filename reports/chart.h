// One run over time, in names and numbers, ready to be drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "oracles/history.h"
#include "reports/run_result.h"

namespace ykchaos {

// Each value holds until the next one's time.
using Series = std::vector<std::pair<Time, std::int64_t>>;
// In a series of limits: there is none for this while.
inline constexpr std::int64_t kNoLimit = -1;

struct QueueUsage {
  std::string queue;
  ResourceType type = kVcore;
  std::string type_name;
  // By the pods that are bound, and by the core's books.
  Series truth;
  Series belief;
  Series guarantee;
  Series max;
};

struct PodBar {
  std::string name;
  // "foreign" for the pod of another scheduler.
  std::string queue;
  Time from{};
  Time to = kNever;
  Time marked = kNever;
  bool is_placeholder = false;
};

struct Flag {
  enum class Kind : std::uint8_t { kFault, kMark, kEviction, kChange };

  Kind kind{};
  Time at{};
  std::string text;
  // The bar that it sits on, if any.
  std::optional<std::size_t> bar;
};

struct Lane {
  std::string name;
  std::vector<PodBar> bars;
  std::vector<Flag> flags;
  // When the Node was absent, or the scheduler down or cut off.
  std::vector<std::pair<Time, Time>> gaps;
};

struct Chart {
  Time end{};
  std::vector<QueueUsage> queues;
  // The scheduler's, the waiting pods', and then the nodes'.
  std::vector<Lane> lanes;
  // When each rule began to be broken.
  std::vector<std::pair<Time, Rule>> violations;
  // What was left out because the run is too large to draw, in words.
  std::vector<std::string> left_out;
};

Chart ChartOf(const History& history, const RunResult& result);

}  // namespace ykchaos
