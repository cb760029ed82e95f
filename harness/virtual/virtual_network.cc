#include "harness/virtual/virtual_network.h"

#include <algorithm>
#include <utility>

namespace ykchaos {

VirtualNetwork::VirtualNetwork(SchedulerLink& link, const Clock& clock, const Pace& pace, KubeApiServer& api)
    : link_(link),
      pace_(pace),
      api_(api),
      wire_(clock),
      server_(kApiPort,
              [this](const Connection& connection, HttpRequest request) { Receive(connection, std::move(request)); }) {}

bool VirtualNetwork::Exchange() {
  if (!link_.cut_off) {
    for (auto& [connection, request] : std::exchange(held_by_outage_, {})) Receive(connection, std::move(request));
  }
  bool has_served = false;
  while (server_.Serve()) has_served = true;
  wire_.RunWhatIsDue();
  const std::size_t delivered_before = delivered_.size();
  watches_.remove_if([](const WatchStream& watch) { return watch.IsOver(); });
  for (WatchStream& watch : watches_) watch.Advance(wire_.now(), delivered_);
  return std::exchange(has_replied_, false) || has_served || delivered_.size() > delivered_before;
}

void VirtualNetwork::NoteIdle() {
  for (const WatchNews& news : delivered_) link_.NoteDelivered(news);
  delivered_.clear();
}

UnixTime VirtualNetwork::NextTime() const {
  UnixTime next = wire_.NextTime();
  for (const WatchStream& watch : watches_) next = std::min(next, watch.NextTime());
  return next;
}

void VirtualNetwork::Reset() {
  wire_.Clear();
  watches_.clear();
  held_by_outage_.clear();
  delivered_.clear();
  // Requests that it sent with its last breath must not pass for those of its next life.
  server_.CloseAll();
  link_.in_flight = 0;
}

Duration VirtualNetwork::OneWay(const std::string& pod) {
  // A placeholder's real name is random, so the draw goes by its name in the run.
  const PodId id = link_.pods.ByName(pod);
  const std::uint64_t key = id ? link_.run.roster().pods()[id].key : 0;
  return pace_.OneWay(link_.run.draws.At("wire.call", key, draw_counts_[key]++));
}

void VirtualNetwork::Reply(const Connection& connection, const HttpReply& reply) {
  if (const std::shared_ptr<HttpConnection> open = connection.lock()) open->SendReply(reply);
  has_replied_ = true;
}

void VirtualNetwork::Receive(const Connection& connection, HttpRequest request) {
  const SchedulerRequest read = ReadRequest(request);
  if (read.is_watch) {
    OpenWatch(connection, request, read.listed);
  } else if (read.call) {
    CarryPodCall(connection, std::move(request), read, *read.call);
  } else if (!read.pod.empty()) {
    // The read of one pod leads a status update, and fails in an outage as that would.
    const HttpReply reply = link_.cut_off ? OutageReply() : api_.Handle(request);
    wire_.At(wire_.now() + OneWay(read.pod), [this, connection, reply] { Reply(connection, reply); });
  } else if (link_.cut_off) {
    held_by_outage_.emplace_back(connection, std::move(request));
  } else {
    // Nothing of scheduling waits for a list at the start or for a Kubernetes event, so these take no time.
    const HttpReply reply = api_.Handle(request);
    if (reply.IsOk()) link_.NoteAccepted(read);
    if (read.listed != Kind::kOther && reply.IsOk())
      link_.NoteListDelivered(read.listed, nlohmann::json::parse(reply.body));
    Reply(connection, reply);
  }
}

void VirtualNetwork::CarryPodCall(const Connection& connection, HttpRequest request, const SchedulerRequest& read,
                                  Call kind) {
  const PodCall call = link_.BeginCall(read, kind);
  wire_.At(wire_.now() + OneWay(read.pod) + call.fate.held, [this, connection, call, sent = std::move(request)] {
    const HttpReply reply = call.ReplyGiven(call.fate.reaches_server ? api_.Handle(sent) : HttpReply());
    wire_.At(pace_.Batched(wire_.now() + OneWay(call.pod_name)), [this, connection, call, reply] {
      link_.EndCall(call, reply);
      Reply(connection, reply);
    });
  });
}

void VirtualNetwork::OpenWatch(const Connection& connection, const HttpRequest& request, Kind kind) {
  std::variant<Watch, HttpReply> opened = api_.OpenWatch(request);
  const std::shared_ptr<HttpConnection> open = connection.lock();
  if (const auto* refusal = std::get_if<HttpReply>(&opened)) {
    Reply(connection, *refusal);
  } else if (open != nullptr) {
    open->BeginStream();
    const std::uint64_t key = Mix(Detail(kind) + 1);
    watches_.emplace_back(link_, pace_, std::get<Watch>(std::move(opened)), kind, connection,
                          Combine(key, draw_counts_[key]++));
  }
}

}  // namespace ykchaos
