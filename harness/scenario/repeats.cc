#include "harness/scenario/repeats.h"

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace {

// The mean gap of a rate such as 30/h or 5/10m, in seconds.
double ParseRate(const std::string& text) {
  double count = 0;
  std::string number;
  std::string unit;
  if (!RE2::FullMatch(text, R"(\s*(\d+(?:\.\d+)?)\s*/\s*(\d{0,6})(s|m|h|d)\s*)", &count, &number, &unit) ||
      count == 0 || ParseNumber<int>(number) == 0)
    throw BadValue(fmt::format("'{:.40}' is no rate; write one such as 30/h, 500/d or 5/10m", text));
  return Seconds(unit == "d" ? 24h : ParseDuration("1" + unit)) * ParseNumber<int>(number).value_or(1) / count;
}

}  // namespace

std::vector<Repetition> ReadRepetitions(const YamlValue& step, std::uint64_t key, std::size_t most) {
  const std::optional<YamlValue> every = step.Find("every");
  const std::optional<YamlValue> rate = step.Find("rate");
  const std::optional<YamlValue> until = step.Find("until");
  const std::optional<YamlValue> times = step.Find("times");
  if (!every && !rate) {
    if (times || (until && !step.Has("apply"))) step.Fail("until and times go with every or rate");
    return {};
  }
  if (every && rate) rate->Fail("a step has every or rate, and not both");
  if (until.has_value() == times.has_value()) step.Fail("a step that repeats needs either until or times");
  if (step.Has("after")) step.Fail("a step that repeats cannot have after");

  const Time first = DurationOr(step, "at", 0s);
  const Duration interval = every ? ReadDuration(*every) : 0s;
  if (every && interval == 0s) every->Fail("every should be above 0s");
  const double gap = rate ? rate->Parsed(ParseRate) : Seconds(interval);
  const Duration span = until ? ReadDuration(*until) - first : 0s;
  if (until && span <= 0s) until->Fail("until should be later than at");
  double count = times ? static_cast<double>(times->Integer(1, kMaxPods)) : std::round(Seconds(span) / gap);
  if (until && every) count = static_cast<double>((span + interval - 1us) / interval);
  if (count < 1) step.Fail("at this rate the step does not come once before until");
  if (count > static_cast<double>(most))
    step.Fail(fmt::format("a scenario's steps repeat at most {} times in all; give the submit a count", kMaxRepeats));
  if (times && Seconds(first) + gap * (count - (every ? 1 : 0)) > Seconds(kMaxScenarioTime))
    times->Fail("the last repetition would come after 30 days (720h)");

  const Duration window = until ? span : Duration(std::llround(gap * count * 1e6));
  std::vector<Repetition> repetitions(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < repetitions.size(); ++i) {
    repetitions[i] = {first + interval * static_cast<std::int64_t>(i)};
    if (rate) repetitions[i].arrival = {window, Combine(key, i)};
  }
  return repetitions;
}

void NumberNames(StepAction& action, std::size_t number) {
  const std::string suffix = "-" + std::to_string(number);
  if (auto* added = std::get_if<AddNodes>(&action)) added->nodes.node.name += suffix;
  auto* submit = std::get_if<Submit>(&action);
  if (submit == nullptr) return;
  submit->pod.name += suffix;
  if (!submit->pod.app.ends_with(kOwnApplicationSuffix)) submit->pod.app += suffix;
  for (std::string* name : submit->References()) *name += suffix;
}

}  // namespace ykchaos
