#include "harness/live/request_reader.h"

#include <algorithm>
#include <map>

#include <protozero/pbf_reader.hpp>

#include "core/base/text.h"
#include "harness/live/json_fields.h"

namespace ykchaos {
namespace {

// The parts of a Pod or a Binding that matter here.
struct Body {
  std::string name;
  std::string target;
  // Labels and annotations.
  std::map<std::string, std::string> tags;
};

// The values of one length-delimited field of a protobuf message.
std::vector<std::string_view> Fields(std::string_view message, protozero::pbf_tag_type number) {
  std::vector<std::string_view> values;
  protozero::pbf_reader reader(message.data(), message.size());
  while (reader.next(number, protozero::pbf_wire_type::length_delimited)) {
    const protozero::data_view value = reader.get_view();
    values.emplace_back(value.data(), value.size());
  }
  return values;
}

std::string_view FirstField(std::string_view message, protozero::pbf_tag_type number) {
  const std::vector<std::string_view> values = Fields(message, number);
  return values.empty() ? std::string_view("") : values.front();
}

// The field numbers are those of Kubernetes' generated.proto files.
Body ReadProtobuf(std::string_view envelope, bool is_binding) {
  constexpr int kRawObject = 2, kMetadata = 1, kName = 1, kLabels = 11, kAnnotations = 12, kTarget = 2, kTargetName = 3;
  const std::string_view object = FirstField(envelope, kRawObject);
  const std::string_view metadata = FirstField(object, kMetadata);
  Body body = {std::string(FirstField(metadata, kName))};
  if (is_binding) body.target = FirstField(FirstField(object, kTarget), kTargetName);
  for (const int map : {kLabels, kAnnotations}) {
    for (const std::string_view entry : Fields(metadata, map))
      body.tags.emplace(FirstField(entry, 1), FirstField(entry, 2));
  }
  return body;
}

Body ReadJson(const std::string& text) {
  const nlohmann::json object = nlohmann::json::parse(text);
  const nlohmann::json& metadata = Field(object, "metadata");
  Body body = {metadata.value("name", ""), Field(object, "target").value("name", "")};
  for (const char* map : {"labels", "annotations"}) {
    for (const auto& [key, value] : Field(metadata, map).items()) body.tags.emplace(key, value.get<std::string>());
  }
  return body;
}

Body ReadBody(const std::string& bytes, bool is_binding) {
  constexpr std::string_view kMagic("k8s\0", 4);
  try {
    return bytes.starts_with(kMagic) ? ReadProtobuf(std::string_view(bytes).substr(kMagic.size()), is_binding)
                                     : ReadJson(bytes);
  } catch (const protozero::exception&) {
    return {};
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

// `parts` is the path from "pods" on.
void ReadPodCall(const HttpRequest& request, std::span<const std::string_view> parts, SchedulerRequest& read) {
  if (parts.size() > 1) read.pod = parts[1];
  if (parts.size() == 1 && request.method == "POST") {
    Body body = ReadBody(request.body, false);
    read = {Call::kCreate, body.name, "", body.tags["yunikorn.apache.org/app-id"],
            body.tags["yunikorn.apache.org/task-group-name"]};
  } else if (parts.size() == 2 && request.method == "DELETE") {
    read.call = Call::kDelete;
  } else if (parts.size() == 3 && parts[2] == "binding") {
    read.call = Call::kBind;
    read.node = ReadBody(request.body, true).target;
  } else if (parts.size() == 3 && parts[2] == "status" && request.method != "GET") {
    read.call = Call::kUpdateStatus;
  }
}

}  // namespace

SchedulerRequest ReadRequest(const HttpRequest& request) {
  const std::vector<std::string_view> halves = Split(request.target, '?');
  const std::vector<std::string_view> query = Split(halves.size() > 1 ? halves[1] : "", '&');
  SchedulerRequest read = {.is_watch = std::ranges::count(query, "watch=true") > 0,
                           .sends_initial_events = std::ranges::count(query, "sendInitialEvents=true") > 0};
  constexpr std::string_view kCoreApi = "/api/v1/";
  if (!halves[0].starts_with(kCoreApi)) return read;

  const std::vector<std::string_view> all_parts = Split(halves[0].substr(kCoreApi.size()), '/');
  const auto parts = std::span(all_parts).subspan(all_parts.size() > 2 && all_parts[0] == "namespaces" ? 2 : 0);
  if (parts.size() == 1 && request.method == "GET") {
    if (parts[0] == "pods") read.listed = Kind::kPod;
    if (parts[0] == "nodes") read.listed = Kind::kNode;
    if (parts[0] == "configmaps") read.listed = Kind::kConfigMap;
  } else if (parts[0] == "pods") {
    ReadPodCall(request, parts, read);
  }
  return read;
}

}  // namespace ykchaos
