#include "harness/kube/cron_schedule.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr Time kLastFiring = 30 * 24h;

// `names` has three letters and a space for each value, from `least` up.
int ParseValue(std::string_view text, int least, int most, std::string_view names) {
  const std::size_t named = text.size() == 3 ? names.find(Lower(text) + " ") : std::string_view::npos;
  const int value =
      named != std::string_view::npos ? least + static_cast<int>(named / 4) : ParseNumber<int>(text).value_or(-1);
  if (value < least || value > most) throw BadValue(fmt::format("'{:.20}' is not from {} to {}", text, least, most));
  return value;
}

}  // namespace

CronSchedule::Field CronSchedule::ParseField(std::string_view text, int least, int most, std::string_view names) {
  Field field;
  for (const std::string_view part : Split(text, ',')) {
    const std::size_t slash = part.find('/');
    const bool has_step = slash != std::string_view::npos;
    const std::string_view range = part.substr(0, slash);
    const int step = has_step ? ParseValue(part.substr(slash + 1), 1, 1'000'000, "") : 1;
    const bool is_whole = range == "*" || range == "?";
    const std::size_t dash = range.find('-');
    const int first = is_whole ? least : ParseValue(range.substr(0, dash), least, most, names);
    int last = is_whole || has_step ? most : first;
    if (dash != std::string_view::npos) last = ParseValue(range.substr(dash + 1), least, most, names);
    if (last < first) throw BadValue(fmt::format("the range '{:.20}' ends before it begins", range));
    for (int value = first; value <= last; value += step) field.values.set(static_cast<std::size_t>(value));
    field.is_any = field.is_any || (is_whole && step == 1);
  }
  return field;
}

CronSchedule CronSchedule::Parse(std::string_view text) {
  static const std::map<std::string_view, std::string_view> kShorthands = {
      {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}, {"@monthly", "0 0 1 * *"}, {"@weekly", "0 0 * * 0"},
      {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@hourly", "0 * * * *"}};
  std::string plain(text);
  RE2::GlobalReplace(&plain, R"(\s+)", " ");
  RE2::Replace(&plain, R"(^ ?(CRON_)?TZ=\S* )", "");
  text = Trim(plain);
  CronSchedule schedule;
  if (constexpr std::string_view kEvery = "@every "; text.starts_with(kEvery)) {
    schedule.interval_ =
        std::max(std::chrono::floor<std::chrono::seconds>(ParseDuration(text.substr(kEvery.size()))), 1s);
    return schedule;
  }
  const std::vector<std::string_view> fields = Split(kShorthands.contains(text) ? kShorthands.at(text) : text, ' ');
  if (fields.size() != 5)
    throw BadValue(fmt::format("'{:.60}' should have five fields: minute, hour, day, month and weekday", text));
  schedule.minutes_ = ParseField(fields[0], 0, 59);
  schedule.hours_ = ParseField(fields[1], 0, 23);
  schedule.days_ = ParseField(fields[2], 1, 31);
  schedule.months_ = ParseField(fields[3], 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec ");
  schedule.weekdays_ = ParseField(fields[4], 0, 6, "sun mon tue wed thu fri sat ");
  return schedule;
}

// Where both the days and the weekdays are restricted, either will do.
bool CronSchedule::FiresOn(std::size_t day) const {
  const bool is_day = days_.values[day];
  const bool is_weekday = weekdays_.values[day % 7];
  return months_.values[1] && (days_.is_any || weekdays_.is_any ? is_day && is_weekday : is_day || is_weekday);
}

std::optional<Time> CronSchedule::After(Time time) const {
  if (interval_) return *interval_ <= kLastFiring - time ? std::optional(time + *interval_) : std::nullopt;
  for (auto next = std::chrono::floor<std::chrono::minutes>(time) + 1min; next <= kLastFiring; ++next) {
    const auto minute = static_cast<std::size_t>(next.count());
    if (minutes_.values[minute % 60] && hours_.values[minute / 60 % 24] && FiresOn(minute / 60 / 24 + 1)) return next;
  }
  return std::nullopt;
}

}  // namespace ykchaos
