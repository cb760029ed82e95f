#include "harness/real/scheduler_link.h"

#include <utility>

#include "core/base/json_fields.h"
#include "core/base/text.h"
#include "core/model/quantity.h"
#include "harness/kube/object_writer.h"
#include "harness/yunikorn/timers.h"

namespace ykchaos {

HttpReply PodCall::ReplyGiven(HttpReply answer) const {
  if (!fate.status) return answer;
  // The shim looks for the words "not found".
  HttpReply refusal =
      FailureReply(*fate.status, fate.status == 404 ? "pods \"" + pod_name + "\" not found" : "injected by ykchaos");
  if (fate.retry_after) refusal.retry_after = std::to_string(*fate.retry_after / 1s);
  return refusal;
}

std::string ExpiredWatchEvent() {
  return R"({"type":"ERROR","object":)" + FailureReply(410, "ykchaos dropped this watch").body + "}\n";
}

HttpReply OutageReply() { return FailureReply(kOutageStatus, "injected by ykchaos"); }

PodCall SchedulerLink::BeginCall(const SchedulerRequest& request, Call call) {
  ++in_flight;
  Event event = {.kind = EventKind::kCallStarted, .detail = Detail(call), .node = run.roster().FindNode(request.node)};
  if (call == Call::kCreate)
    event.pod = pods.ExpectPlaceholder(request.pod, request.app, request.task_group, request.owner_uid);
  // A status update shows as the pod's own event.
  if (call == Call::kBind || call == Call::kDelete) event.pod = pods.ByName(request.pod);
  if (event.pod) run.Record(event);
  return {event, request.pod, run.PassCall(call, event.pod, cut_off), life, cut_off};
}

void SchedulerLink::EndCall(PodCall call, const HttpReply& reply) {
  --in_flight;
  if (call.life != life) return;
  // A conflict on a status update is routine, and nothing retries it for long.
  if (!reply.IsOk() && (call.event.pod || call.during_outage)) last_failure_ = run.now();
  call.event.kind = reply.IsOk() ? EventKind::kCallSucceeded : EventKind::kCallFailed;
  call.event.other = reply.IsOk() ? 0 : static_cast<std::uint32_t>(reply.status);
  if (call.event.pod) run.Record(call.event);
}

void SchedulerLink::NoteAccepted(const SchedulerRequest& request) {
  if (!request.posted) return;
  if (IsAboutNode(*request.posted)) {
    if (const NodeId node = run.roster().FindNode(request.regarding)) run.RecordPosted(*request.posted, {}, node);
  } else if (const PodId pod = pods.ByUid(request.regarding)) {
    run.RecordPosted(*request.posted, pod);
  }
}

void SchedulerLink::NoteWatchOpened(Kind kind) {
  if (kind == Kind::kPod || kind == Kind::kNode) ++watches_opened;
}

WatchNews SchedulerLink::NewsOf(Kind kind, std::string_view type, const nlohmann::json& object) {
  const nlohmann::json& metadata = Field(object, "metadata");
  WatchNews news = {.changes_config = kind == Kind::kConfigMap && type == "MODIFIED"};
  if (kind == Kind::kNode) {
    news.node = run.roster().FindNode(TextField(metadata, "name"));
    news.node_exists = type != "DELETED";
    news.node_revision =
        ParseNumber<Revision>(TextField(Field(metadata, "annotations"), kRevisionAnnotation)).value_or(0);
  }
  if (kind != Kind::kPod) return news;
  // Observed before it is passed on, so that the history never has the scheduler act on a change before the change.
  // A watch with a selector also says DELETED of a pod that merely stops matching.
  news.pod = pods.Observe(object, type == "DELETED" && metadata.contains("deletionTimestamp"));
  if (!news.pod || run.cluster.pods[news.pod].revision == 0) return news;
  news.request = run.roster().Request(news.pod);
  const nlohmann::json& requests = Field(Field(object.at("spec").at("containers").at(0), "resources"), "requests");
  for (const auto& [name, type_of] : {std::pair("cpu", kVcore), std::pair("memory", kMemory)}) {
    if (requests.contains(name)) news.request.Set(type_of, ParseKubernetesQuantity(TextField(requests, name), type_of));
  }
  return news;
}

WatchNews SchedulerLink::InspectWatchEvent(Kind kind, std::string_view type, const nlohmann::json& object,
                                           bool opens_watch) {
  WatchNews news = NewsOf(kind, type, object);
  if (opens_watch) return news;
  // The API server takes two steps to delete a pod, and faults count the second alone.
  const bool is_half_deleted = type != "DELETED" && IsBeingRemoved(Field(object, "metadata"));
  if (news.pod && !is_half_deleted) news.fate = run.PassWatchEvent(news.pod);
  if (news.node) news.fate = run.PassWatchEvent(news.node);
  if (!news.fate.drops_watch) return news;
  last_failure_ = run.now() + news.fate.held;
  return {news.fate};
}

void SchedulerLink::NoteDelivered(const WatchNews& news) {
  if (news.pod && std::exchange(delivered_.Ensure(news.pod), 1) == 0)
    run.Record({.kind = EventKind::kPodDelivered, .pod = news.pod});
  if (!news.request.empty()) run.RecordDelivery(news.pod, news.request);
  if (news.node) run.RecordDelivery(news.node, news.node_exists, news.node_revision);
  if (news.changes_config) run.Record({.kind = EventKind::kConfigApplied});
}

void SchedulerLink::NoteListDelivered(Kind kind, const nlohmann::json& list) {
  for (const nlohmann::json& object : Field(list, "items")) NoteDelivered(NewsOf(kind, "ADDED", object));
}

void SchedulerLink::SetOutage(bool is_out) {
  cut_off = is_out;
  run.Record({.kind = is_out ? EventKind::kOutageBegan : EventKind::kOutageEnded});
}

bool SchedulerLink::IsBusy() const { return in_flight > 0 || run.now() < last_failure_ + kWaitAfterFailure; }

}  // namespace ykchaos
