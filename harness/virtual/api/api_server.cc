#include "harness/virtual/api/api_server.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/json_fields.h"
#include "harness/real/pod_mirror.h"
#include "harness/real/request_body.h"
#include "harness/virtual/api/api_error.h"
#include "harness/virtual/api/patch.h"
#include "harness/virtual/api/pod_rules.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

const ResourceKind& KindOf(const ApiPath& path) {
  // A server may ignore `limit`, and we are never slow enough for a `timeout`.
  constexpr std::array<std::string_view, 12> kParameters = {
      "allowWatchBookmarks",  "fieldManager",      "fieldSelector", "labelSelector",  "limit", "resourceVersion",
      "resourceVersionMatch", "sendInitialEvents", "timeout",       "timeoutSeconds", "watch", "pretty"};
  for (const auto& [key, value] : path.query) {
    if (std::ranges::count(kParameters, key) == 0) throw UnknownCall("the parameter " + key);
  }
  for (const ResourceKind& kind : kResourceKinds) {
    if (kind.api_version == path.api_version && kind.resource == path.resource) return kind;
  }
  throw UnknownCall("that resource");
}

// What a client asks first, to learn whether the server has a group of resources.
HttpReply Discover(const std::string& api_version) {
  Json list = {{"kind", "APIResourceList"}, {"apiVersion", "v1"}, {"groupVersion", api_version}};
  for (const ResourceKind& kind : kResourceKinds) {
    if (kind.api_version != api_version) continue;
    list["resources"].push_back({{"name", kind.resource}, {"kind", kind.kind}, {"namespaced", kind.is_namespaced}});
  }
  if (!list.contains("resources")) throw UnknownCall("that path");
  return {200, list.dump()};
}

HttpReply Success(int status) {
  return {status, Json{{"kind", "Status"}, {"apiVersion", "v1"}, {"status", "Success"}, {"code", status}}.dump()};
}

// `expected` is the client's copy of the metadata, or the preconditions of a delete.
void RequireSameObject(const ResourceKind& kind, const Json& stored, const Json& expected) {
  const Json& metadata = Field(stored, "metadata");
  for (const char* key : {"uid", "resourceVersion"}) {
    const std::string value = TextField(expected, key);
    if (value.empty() || value == TextField(metadata, key)) continue;
    throw ApiRefusal(409, fmt::format("Operation cannot be fulfilled on {} \"{}\": the {} is no longer {}",
                                      kind.resource, TextField(metadata, "name"), key, value));
  }
}

}  // namespace

template <typename Result, typename Answer>
Result KubeApiServer::Guarded(const HttpRequest& request, const Answer& answer) {
  try {
    return answer();
  } catch (const ApiRefusal& refusal) {
    return FailureReply(refusal.status, refusal.what(), refusal.reason);
  } catch (const Json::exception& error) {
    return FailureReply(400, error.what());
  } catch (const UnknownCall& unknown) {
    if (unknown_call_.empty())
      unknown_call_ = fmt::format("{} {}, because of {}", request.method, request.target, unknown.what());
    return FailureReply(501, "ykchaos does not know this call");
  }
}

HttpReply KubeApiServer::Handle(const HttpRequest& request) {
  return Guarded<HttpReply>(request, [&] { return Route(request); });
}

std::variant<Watch, HttpReply> KubeApiServer::OpenWatch(const HttpRequest& request) {
  const ApiPath path = ApiPath::Parse(request.target);
  return Guarded<std::variant<Watch, HttpReply>>(request,
                                                 [&] { return Watch(store_, KindOf(path), path, clock_.Unix()); });
}

HttpReply KubeApiServer::Route(const HttpRequest& request) {
  const ApiPath path = ApiPath::Parse(request.target);
  const std::string& method = request.method;
  if (method == "GET" && path.resource.empty()) return Discover(path.api_version);
  RequestBody body = ReadRequestBody(request.body);
  Call call = {KindOf(path), path, std::move(body.object)};
  const bool is_pod = &call.kind == &kPodKind;
  const bool is_object = !path.name.empty() && path.subresource.empty();
  const bool is_view = is_object || ((is_pod || call.kind.resource == "nodes") && path.subresource == "status") ||
                       (is_pod && path.subresource == "resize");
  if (method == "GET" && path.name.empty()) return List(call);
  if (method == "GET" && is_view) return {200, Require(call)->dump()};

  if (!call.kind.is_writable) throw UnknownCall("a write to that resource");
  if (!body.unknown_field.empty()) throw UnknownCall(body.unknown_field);
  if (method == "PATCH" && is_view) call.body = Patched(*Require(call), call.body, request.content_type);
  if (body.is_malformed) throw ApiRefusal(400, "the body is neither JSON nor Kubernetes protobuf");
  if (method == "POST" && path.name.empty()) return Create(std::move(call));
  if (method == "POST" && is_pod && path.subresource == "binding") return Bind(call);
  if ((method == "PUT" || method == "PATCH") && is_view) return Update(std::move(call));
  if (method == "DELETE" && is_object) return Delete(call);
  throw UnknownCall("that verb on that path");
}

StoredObject KubeApiServer::Require(const Call& call) const {
  StoredObject stored = store_.Find(call.kind, call.path.name_space, call.path.name);
  if (stored == nullptr) throw ApiRefusal(404, fmt::format("{} \"{}\" not found", call.kind.resource, call.path.name));
  return stored;
}

StoredObject KubeApiServer::Write(const ResourceKind& kind, Json object, bool is_removal) {
  StoredObject stored = store_.Write(kind, std::move(object), is_removal);
  if (&kind == &kPodKind) on_pod_change(*stored, is_removal);
  return stored;
}

std::string KubeApiServer::TimeIn(std::int64_t seconds) const { return KubernetesTime(clock_.Unix() / 1s + seconds); }

std::string KubeApiServer::NewUid() {
  const Draw uid = uids_.Then(uids_made_++);
  const std::string digits = fmt::format("{:016x}{:016x}", uid.Then(0).bits(), uid.Then(1).bits());
  return fmt::format("{:.8}-{:.4}-{:.4}-{:.4}-{}", digits, &digits[8], &digits[12], &digits[16], &digits[20]);
}

HttpReply KubeApiServer::List(const Call& call) const {
  const Selection selection(call.path);
  std::string items;
  for (const auto& [key, object] : store_.TableOf(call.kind).objects) {
    if (selection.Has(*object)) items += (items.empty() ? "" : ",") + object->dump();
  }
  return {200,
          fmt::format(R"({{"kind":"{}List","apiVersion":"{}","metadata":{{"resourceVersion":"{}"}},"items":[{}]}})",
                      call.kind.kind, call.kind.api_version, store_.version(), items)};
}

HttpReply KubeApiServer::Create(Call call) {
  Json& object = call.body;
  object["kind"] = call.kind.kind;
  object["apiVersion"] = call.kind.api_version;
  Json& metadata = object["metadata"];
  const std::string name = TextField(metadata, "name");
  if (name.empty()) throw UnknownCall("an object with no name");
  if (call.kind.is_namespaced) {
    if (store_.Find(kNamespaceKind, "", call.path.name_space) == nullptr)
      throw ApiRefusal(404, fmt::format("namespaces \"{}\" not found", call.path.name_space));
    metadata["namespace"] = call.path.name_space;
  }
  metadata["uid"] = NewUid();
  metadata["creationTimestamp"] = TimeIn(0);
  if (&call.kind == &kPodKind) AdmitPod(object, store_);
  if (&call.kind == &kPriorityClassKind) object.emplace("preemptionPolicy", "PreemptLowerPriority");
  if (store_.Find(call.kind, call.path.name_space, name) != nullptr)
    throw ApiRefusal(409, fmt::format("{} \"{}\" already exists", call.kind.resource, name), "AlreadyExists");
  return {201, Write(call.kind, std::move(object))->dump()};
}

HttpReply KubeApiServer::Update(Call call) {
  const StoredObject stored = Require(call);
  Json& object = call.body;
  RequireSameObject(call.kind, *stored, Field(object, "metadata"));
  // A client sets the status only through the subresource, and there nothing else but labels and annotations.
  const bool is_status = call.path.subresource == "status";
  if (call.path.subresource == "resize") {
    object = Resized(*stored, object);
  } else if (!is_status && &call.kind == &kPodKind && Field(object, "spec") != Field(*stored, "spec")) {
    throw UnknownCall("a change to a pod's spec");
  }
  const auto keep = [](const Json& from, Json& to, const char* key) {
    to.erase(key);
    if (from.contains(key)) to[key] = from[key];
  };
  for (const char* key : {"kind", "apiVersion", is_status ? "spec" : "status"}) keep(*stored, object, key);
  Json metadata = Field(*stored, "metadata");
  for (const char* key : {"labels", "annotations"}) keep(Field(object, "metadata"), metadata, key);
  if (!is_status) keep(Field(object, "metadata"), metadata, "finalizers");
  if (metadata.contains("deletionTimestamp") &&
      Field(metadata, "finalizers").size() > Field(Field(*stored, "metadata"), "finalizers").size())
    throw ApiRefusal(422, "no new finalizers can be added if the object is being deleted");
  const bool is_removed = IsBeingRemoved(metadata);
  object["metadata"] = std::move(metadata);
  if (is_removed) return {200, Write(call.kind, std::move(object), true)->dump()};
  // A write that changes nothing makes no new version, and no event.
  return {200, (object == *stored ? stored : Write(call.kind, std::move(object)))->dump()};
}

HttpReply KubeApiServer::Bind(const Call& call) {
  Json pod = *Require(call);
  RequireSameObject(call.kind, pod, Field(call.body, "metadata"));
  BindPod(pod, call.body, TimeIn(0));
  Write(call.kind, std::move(pod));
  return Success(201);
}

HttpReply KubeApiServer::Delete(const Call& call) {
  Json object = *Require(call);
  RequireSameObject(call.kind, object, Field(call.body, "preconditions"));
  if (&call.kind == &kNamespaceKind) throw UnknownCall("the delete of a namespace");
  if (&call.kind != &kPodKind) {
    Write(call.kind, std::move(object), true);
    return Success(200);
  }
  const std::optional<std::int64_t> grace = GraceOfDelete(object, call.body);
  if (!grace) return {200, object.dump()};
  // A pod is first marked for deletion, even one that is then removed at once.
  object["metadata"]["deletionTimestamp"] = TimeIn(*grace);
  object["metadata"]["deletionGracePeriodSeconds"] = *grace;
  const StoredObject marked = Write(call.kind, std::move(object));
  return {200, (IsBeingRemoved(Field(*marked, "metadata")) ? Write(call.kind, *marked, true) : marked)->dump()};
}

}  // namespace ykchaos
