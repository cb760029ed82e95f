// Time within a run, and Go's notation for durations.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ykchaos {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;
// Counted from the start of the run, when the scheduler first knows every node.
using Time = std::chrono::microseconds;

// Later than any run, and small enough that adding a duration cannot overflow.
inline constexpr Time kNever = Time::max() / 4;
inline constexpr Time kLongAgo = -kNever;

// Reads "1m30s" or "1.5h" as Go does, rounding away from zero to a microsecond. Throws BadValue.
Duration ParseDuration(std::string_view text);

// A text that ParseDuration reads back exactly.
std::string FormatDuration(Duration duration);

// For people: "9.013s".
std::string FormatTime(Time time);

// For people, with two or three figures: "3.1s", "2m10s", "26h5m".
std::string FormatRoughly(Duration duration);

inline double Seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

// A timer that beats at `first`, and every `period` after that.
struct Beat {
  Time AtOrAfter(Time time) const {
    return time <= first ? first : first + (time - first + period - 1us) / period * period;
  }
  Time After(Time time) const { return AtOrAfter(time + 1us); }

  Time first;
  Duration period;
};

}  // namespace ykchaos
