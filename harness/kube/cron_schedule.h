// The schedule of a CronJob. A run starts at midnight of a Monday, 1 January, and is over before February.
#pragma once

#include <bitset>
#include <optional>
#include <string_view>

#include "core/base/time.h"

namespace ykchaos {

class CronSchedule {
 public:
  // Five fields, `@daily` and its like, or `@every 90s`. Throws BadValue.
  static CronSchedule Parse(std::string_view text);

  // The first firing after `time`. None if there is none in the first 30 days.
  std::optional<Time> After(Time time) const;

 private:
  struct Field {
    std::bitset<60> values;
    // It has a `*` with no step.
    bool is_any = false;
  };

  static Field ParseField(std::string_view text, int least, int most, std::string_view names = "");
  bool FiresOn(std::size_t day) const;

  std::optional<Duration> interval_;
  Field minutes_;
  Field hours_;
  Field days_;
  Field months_;
  Field weekdays_;
};

}  // namespace ykchaos
