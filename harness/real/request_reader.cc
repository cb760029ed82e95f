#include "harness/real/request_reader.h"

#include "core/base/json_fields.h"
#include "harness/real/api_path.h"
#include "harness/real/request_body.h"

namespace ykchaos {
namespace {

// Releases differ in which of a placeholder's keys are labels, and which annotations.
std::string LabelOrAnnotation(const nlohmann::json& metadata, const char* key) {
  const nlohmann::json& labels = Field(metadata, "labels");
  return TextField(labels.contains(key) ? labels : Field(metadata, "annotations"), key);
}

void ReadPodCall(const HttpRequest& request, const ApiPath& path, SchedulerRequest& read) {
  read.pod = path.name;
  if (path.name.empty() && request.method == "POST") {
    const RequestBody body = ReadRequestBody(request.body);
    const nlohmann::json& metadata = Field(body.object, "metadata");
    read = {Call::kCreate, TextField(metadata, "name"), "", LabelOrAnnotation(metadata, "yunikorn.apache.org/app-id"),
            LabelOrAnnotation(metadata, "yunikorn.apache.org/task-group-name")};
    if (read.app.empty()) read.app = LabelOrAnnotation(metadata, "applicationId");
    if (const nlohmann::json& owners = Field(metadata, "ownerReferences"); owners.is_array() && !owners.empty())
      read.owner_uid = TextField(owners.front(), "uid");
  } else if (!path.name.empty() && path.subresource.empty() && request.method == "DELETE") {
    read.call = Call::kDelete;
  } else if (path.subresource == "binding") {
    read.call = Call::kBind;
    read.node = TextField(Field(ReadRequestBody(request.body).object, "target"), "name");
  } else if (path.subresource == "status" && request.method != "GET") {
    read.call = Call::kUpdateStatus;
  }
}

std::optional<Posted> KindOfEvent(const nlohmann::json& event) {
  const std::string action = TextField(event, "action");
  if (action == "ApplicationFailed") return Posted::kApplicationFailed;
  if (action == "GangSchedulingFailed") return Posted::kGangFellBack;
  if (action == "NodeAccepted") return Posted::kNodeAccepted;
  if (action == "NodeDeleted") return Posted::kNodeDeleted;
  // The shim passes on all events of the core under one action, so only their text tells them apart.
  // "Request 'KEY' has become schedulable" counts too. It only ever follows an event that says why the pod waits, and
  // when the two are sent together, the client may take either for the repeat.
  const std::string note = TextField(event, "note");
  if (note.starts_with("Request '") || note.starts_with("Unschedulable request '")) return Posted::kWhyItWaits;
  return std::nullopt;
}

void ReadPostedEvent(const HttpRequest& request, SchedulerRequest& read) {
  const RequestBody body = ReadRequestBody(request.body);
  read.posted = KindOfEvent(body.object);
  if (read.posted)
    read.regarding = TextField(Field(body.object, "regarding"), IsAboutNode(*read.posted) ? "name" : "uid");
}

}  // namespace

SchedulerRequest ReadRequest(const HttpRequest& request) {
  const ApiPath path = ApiPath::Parse(request.target);
  SchedulerRequest read = {.is_watch = path.Parameter("watch") == "true",
                           .sends_initial_events = path.Parameter("sendInitialEvents") == "true"};
  if (path.resource == "events" && request.method == "POST") ReadPostedEvent(request, read);
  if (path.api_version != "v1") return read;
  if (path.name.empty() && request.method == "GET") {
    if (path.resource == "pods") read.listed = Kind::kPod;
    if (path.resource == "nodes") read.listed = Kind::kNode;
    if (path.resource == "configmaps") read.listed = Kind::kConfigMap;
  } else if (path.resource == "pods") {
    ReadPodCall(request, path, read);
  }
  return read;
}

}  // namespace ykchaos
