#include "harness/real/published.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "core/base/json_fields.h"
#include "core/base/text.h"
#include "harness/yunikorn/launch.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

// Takes out UIDs, the random end of a placeholder's name, and counts of scheduling cycles such as "(12x)".
std::string WithoutChance(std::string text) {
  static const RE2 kUid("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  static const RE2 kPlaceholder(R"(\b(tg-[\w.-]*-)[a-z0-9]{10}\b)");
  static const RE2 kCycles(R"( ?\(\d+x\))");
  RE2::GlobalReplace(&text, kUid, "UID");
  RE2::GlobalReplace(&text, kPlaceholder, R"(\1*)");
  RE2::GlobalReplace(&text, kCycles, "");
  return text;
}

// These tell of the clock, of the build, or of how often the scheduler has looked, and not of what it has decided.
bool IsIncidental(std::string_view key) {
  constexpr auto kEnds = std::to_array<std::string_view>({"time", "Time", "timestamp", "Timestamp", "Occurrence"});
  constexpr auto kKeys = std::to_array<std::string_view>({"allocationDelay", "count", "resourceVersion", "generation",
                                                          "managedFields", "clusterInfo", "eventStreams", "logLevel"});
  return std::ranges::any_of(kEnds, [&](std::string_view end) { return key.ends_with(end); }) ||
         std::ranges::count(kKeys, key) > 0;
}

// What tells an element of a list from the others. Those with the same name, or with none, are added up.
std::string NameOfElement(const Json& element) {
  if (!element.is_object()) return "";
  for (const char* key : {"applicationID", "nodeID", "queuename", "queuePath", "userName", "groupName", "name"}) {
    if (std::string name = TextField(element, key); !name.empty()) return name;
  }
  const std::string pod = TextField(Field(element, "allocationTags"), "kubernetes.io/meta/podName");
  return pod.empty() ? TextField(Field(element, "metadata"), "name") : pod;
}

// A number is taken as it is. A text or a truth value is counted.
void AddValues(const Json& value, const std::string& source, const std::string& path, const std::string& key,
               Published& published) {
  if (value.is_object()) {
    for (const auto& [field, member] : value.items()) {
      if (!IsIncidental(field))
        AddValues(member, source, path.empty() ? field : fmt::format("{}.{}", path, field), field, published);
    }
  } else if (value.is_array()) {
    for (const Json& element : value) {
      const std::string name = NameOfElement(element);
      AddValues(element, source, name.empty() ? path : fmt::format("{}[{}]", path, name), key, published);
    }
  } else if (value.is_number()) {
    published[{false, source + key, WithoutChance(source + path)}] += value.get<double>();
  } else if (!value.is_null()) {
    ++published[{false, source + key, WithoutChance(fmt::format("{}{} is {}", source, path, value.dump()))}];
  }
}

// Null if there is no answer.
Json JsonOf(const HttpReply& reply) {
  Json body = Json::parse(reply.body, nullptr, /*allow_exceptions=*/false);
  return reply.IsOk() && !body.is_discarded() ? body : Json();
}

void AddStateDump(const std::string& text, Published& published) {
  Json dump = JsonOf({.status = 200, .body = text});
  // The shim's copies of the pods and nodes only repeat what the API server has.
  if (const Json::json_pointer cache("/rmDiagnostics/cache"); dump.contains(cache) && dump[cache].is_object()) {
    dump[cache].erase("pods");
    dump[cache].erase("nodes");
  }
  AddValues(dump, "state dump: ", "", "", published);
}

// The scheduler writes the whole of a placeholder, and only the status of another pod.
void AddPods(const Json& list, Published& published) {
  for (const Json& pod : Field(list, "items")) {
    const std::string name = NameOfElement(pod);
    AddValues(name.starts_with("tg-") ? pod : Field(pod, "status"), "pod ", name, "", published);
  }
}

void AddCoreEvents(const Json& batch, Published& published) {
  for (const Json& record : Field(batch, "EventRecords")) {
    const std::string topic = fmt::format("core event of type {}, change {} and detail {}", record.value("type", 0),
                                          record.value("eventChangeType", 0), record.value("eventChangeDetail", 0));
    std::string what = fmt::format("{} on {}", topic, TextField(record, "objectID"));
    for (const char* key : {"referenceID", "message", "resource"}) {
      if (!Field(record, key).empty()) what += fmt::format(", {} {}", key, Field(record, key).dump());
    }
    ++published[{true, topic, WithoutChance(what)}];
  }
}

void AddKubernetesEvents(const Json& list, Published& published) {
  for (const Json& event : Field(list, "items")) {
    const std::string topic = "Kubernetes event " + TextField(event, "reason");
    ++published[{true, topic,
                 WithoutChance(fmt::format("{} ({}) on {}: {}", topic, TextField(event, "type"),
                                           TextField(Field(event, "regarding"), "name"), TextField(event, "note")))}];
  }
}

// Latencies, and the figures on Go's runtime and on the event pipeline, depend on how the work is done.
void AddMetrics(const std::string& text, Published& published) {
  static const RE2 kSample(R"(((yunikorn_\w+)(?:\{.*\})?) (\S+))");
  static const RE2 kIncidental("seconds|^yunikorn_(runtime|event)_");
  for (const std::string_view line : Split(text, '\n')) {
    std::string series;
    std::string name;
    double value = 0;
    if (line.starts_with("yunikorn_") && RE2::FullMatch(std::string(line), kSample, &series, &name, &value) &&
        !RE2::PartialMatch(name, kIncidental) && std::isfinite(value))
      published[{false, "metric " + name, "metric " + series}] = value;
  }
}

}  // namespace

Published ReadPublished(const std::string& state_dump, const HttpGet& ask_scheduler, const HttpGet& ask_api_server) {
  Published published;
  AddStateDump(state_dump, published);
  AddCoreEvents(JsonOf(ask_scheduler(std::string(kEventsFromPath) + "0")), published);
  for (const std::string kind : {"users", "groups"})
    AddValues(JsonOf(ask_scheduler("/ws/v1/partition/default/usage/" + kind)), "usage of ", kind, "", published);
  AddMetrics(ask_scheduler("/ws/v1/metrics").body, published);
  AddPods(JsonOf(ask_api_server("/api/v1/pods")), published);
  AddKubernetesEvents(JsonOf(ask_api_server("/apis/events.k8s.io/v1/events")), published);
  return published;
}

}  // namespace ykchaos
