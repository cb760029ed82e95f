#include "harness/scenario/scenario_fields.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "core/model/quantity.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kMostHits = std::numeric_limits<std::int32_t>::max();

void ReadEffect(const YamlValue& yaml, FaultSpec& fault) {
  const FailPointInfo& point = InfoOf(fault.point);
  fault.effect = point.takes_error ? Effect::kError : Effect::kDelay;
  if (const auto effect = yaml.Find("effect")) {
    fault.effect = effect->Parsed([](const std::string& name) { return kEffects.Parse(name); });
    const bool taken = fault.effect == Effect::kError ? point.takes_error : point.takes_delay;
    if (!taken || (fault.effect == Effect::kLostReply && !point.is_call)) {
      effect->Fail(fmt::format("{} cannot have the effect {}", point.name, effect->Text()));
    }
  }
  if (fault.point == FailPoint::kNodeFlap) {
    fault.delay = DurationOr(yaml, "down", 1s);
  } else {
    fault.delay = fault.effect == Effect::kDelay ? ReadDuration(yaml.Get("delay")) : DurationOr(yaml, "delay", 0s);
  }
}

void ReadStatus(const YamlValue& yaml, FaultSpec& fault) {
  constexpr int kTooManyRequests = 429;
  if (const auto status = yaml.Find("status")) {
    if (fault.effect == Effect::kDelay) status->Fail("a call that is only delayed has no status");
    fault.status = static_cast<int>(status->Integer(400, 599));
  }
  if (fault.status == kTooManyRequests) fault.retry_after = 1s;
  if (const auto wait = yaml.Find("retryAfter")) {
    if (fault.effect == Effect::kDelay || (fault.status != kTooManyRequests && fault.status < 500)) {
      wait->Fail("the Kubernetes client heeds Retry-After only with the status 429 or 5xx");
    }
    fault.retry_after = ReadWholeSeconds(*wait);
  }
}

std::string ReadTaintText(const YamlValue& value) {
  if (value.IsMap()) value.Fail(fmt::format("write each of {} as kubectl taint does: KEY=VALUE:EFFECT", value.key()));
  std::string text = value.Name();
  if (const std::size_t colon = text.rfind(':'); colon != std::string::npos)
    value.Placing([&] { return kTaintEffects.Parse(text.substr(colon + 1)); });
  return text;
}

}  // namespace

Duration ReadDuration(const YamlValue& value) {
  const Duration duration = value.Parsed([](const std::string& text) { return ParseDuration(Trim(text)); });
  if (duration < 0s || duration > kMaxScenarioTime) {
    value.Fail(fmt::format("{} should be from 0s to 30 days (720h), and is {:.40}", value.key(), value.Text()));
  }
  return duration;
}

Duration DurationOr(const YamlValue& map, std::string_view key, Duration fallback) {
  const std::optional<YamlValue> value = map.Find(key);
  return value ? ReadDuration(*value) : fallback;
}

Duration ReadWholeSeconds(const YamlValue& value) {
  const Duration duration = ReadDuration(value);
  if (duration < 1s || duration % 1s != 0s)
    value.Fail(fmt::format("{} should be whole seconds, 1s or more", value.key()));
  return duration;
}

void ReadAmounts(const YamlValue& map, ResourceTypes& types, Resources& amounts) {
  std::vector<YamlValue> entries = map.EntriesOf("resources");
  for (const std::string_view key : {"cpu", "memory"}) {
    if (const auto value = map.Find(key)) entries.push_back(*value);
  }
  TypeSet given;
  for (const YamlValue& entry : entries) {
    if (entry.key() == "vcore") entry.Fail("pods and nodes say cpu; vcore is its name in a queue config");
    const ResourceType type = entry.Placing([&] { return types.InternKubernetes(entry.key()); });
    if (given.Has(type)) entry.Fail(fmt::format("{} is also given under resources", entry.key()));
    given.Add(type);
    amounts.Set(type, entry.Parsed([&](const std::string& text) { return ParseKubernetesQuantity(text, type); }));
  }
}

Taints ReadTaints(const std::vector<YamlValue>& items) {
  Taints taints;
  for (const YamlValue& item : items) taints.insert(Taint::Parse(ReadTaintText(item)));
  return taints;
}

Tolerations ReadTolerations(const std::vector<YamlValue>& items) {
  Tolerations tolerations;
  for (const YamlValue& item : items) tolerations.insert(Toleration::Parse(ReadTaintText(item)));
  return tolerations;
}

Submitter ReadSubmitter(const YamlValue& map) {
  Submitter submitter;
  if (const auto user = map.Find("user")) submitter.user = user->Name();
  if (const auto groups = map.Find("groups")) submitter.groups = groups->Texts();
  if (const auto name_space = map.Find("namespace")) submitter.name_space = name_space->Name();
  if (const auto parent = map.Find("parentQueue")) submitter.parent_queue = parent->Name();
  return submitter;
}

Cue ReadCue(const YamlValue& yaml) {
  yaml.AllowKeys({"event", "pods", "count", "delay"});
  const YamlValue event = yaml.Get("event");
  Cue cue = {.call = event.Parsed([](const std::string& name) { return kFailPoints.Parse(name); }),
             .pods = yaml.TextOr("pods", "*"),
             .delay = DurationOr(yaml, "delay", 0s)};
  if (!InfoOf(cue.call).is_call) event.Fail("the event should be a call: pod.bind, pod.delete or pod.create");
  if (const auto count = yaml.Find("count")) cue.count = static_cast<std::uint32_t>(count->Integer(1, kMostHits));
  return cue;
}

FaultSpec ReadFault(const YamlValue& yaml) {
  yaml.AllowKeys({"point", "pods", "nodes", "times", "probability", "from", "until", "after", "effect", "delay", "down",
                  "status", "retryAfter"});
  FaultSpec fault = {yaml.Get("point").Parsed([](const std::string& name) { return kFailPoints.Parse(name); })};
  const FailPointInfo& point = InfoOf(fault.point);
  for (const YamlValue& entry : yaml.Entries()) {
    const std::string_view key = entry.key();
    if (((key == "pods" || key == "nodes") && key != point.objects) ||
        ((key == "status" || key == "retryAfter") && !point.is_call) ||
        key == (fault.point == FailPoint::kNodeFlap ? "delay" : "down")) {
      entry.Fail(fmt::format("{} does not take '{}'", point.name, key));
    }
  }
  fault.objects = yaml.TextOr(point.objects, "*");
  ReadEffect(yaml, fault);
  ReadStatus(yaml, fault);

  if (const auto times = yaml.Find("times")) fault.times = static_cast<std::uint32_t>(times->Integer(1, kMostHits));
  if (const auto probability = yaml.Find("probability")) {
    fault.probability = probability->Real();
    if (fault.probability < 0 || fault.probability > 1) probability->Fail("probability should be from 0 to 1");
  }
  fault.from = DurationOr(yaml, "from", 0s);
  if (const auto until = yaml.Find("until")) {
    fault.until = ReadDuration(*until);
    if (*fault.until <= fault.from) until->Fail("until should be later than from");
  }
  if (const auto after = yaml.Find("after")) fault.after = ReadCue(*after);
  return fault;
}

}  // namespace ykchaos
