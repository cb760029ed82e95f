#include "harness/live/fault_proxy.h"

#include <sys/socket.h>

#include <stdexcept>

#include <httplib.h>

#include "harness/live/json_fields.h"
#include "harness/live/request_reader.h"
#include "harness/live/watch_relay.h"
#include "harness/stage/call_points.h"

namespace ykchaos {
namespace {

HttpReply Refusal(int status, const std::string& pod, std::optional<Duration> retry_after = std::nullopt) {
  std::string reason = "InternalError";
  std::string message = "injected by ykchaos";
  if (status == 404) {
    reason = "NotFound";
    // The shim looks for these words.
    message = "pods \"" + pod + "\" not found";
  }
  if (status == 409) reason = "Conflict";
  if (status == 429) reason = "TooManyRequests";
  if (status == kOutageStatus) reason = "ServiceUnavailable";
  const nlohmann::json body = {{"kind", "Status"}, {"apiVersion", "v1"}, {"status", "Failure"},
                               {"reason", reason}, {"message", message}, {"code", status}};
  return {status, body.dump(), "application/json", retry_after ? std::to_string(*retry_after / 1s) : ""};
}

// One bind, delete, create or status update of the scheduler's.
class PodCall {
 public:
  PodCall(Link& link, const HttpRequest& request, const SchedulerRequest& read, Call call)
      : link_(link), request_(request), read_(read), event_{.detail = Detail(call)} {}

  HttpReply Answer() {
    Begin();
    if (fault_ != nullptr) std::this_thread::sleep_for(fault_->delay);
    const bool is_applied = !cut_off_ && (fault_ == nullptr || fault_->effect != Effect::kError) && !IsOrphaned();
    HttpReply reply = Refusal(kOutageStatus, read_.pod);
    const Duration taken = TimeTaken([&] {
      if (is_applied) reply = link_.api.Send(request_);
    });
    if (fault_ != nullptr && fault_->effect != Effect::kDelay)
      reply = Refusal(fault_->status, read_.pod, fault_->retry_after);
    End(reply, taken);
    return reply;
  }

 private:
  void Record(EventKind kind, int status = 0) {
    event_.kind = kind;
    event_.other = static_cast<std::uint32_t>(status);
    if (event_.pod) link_.shared.run.Record(event_);
    link_.shared.WakeLoop();
  }

  void Begin() {
    const SharedRun::Lock lock = link_.shared.Enter();
    Run& run = link_.shared.run;
    const auto call = event_.As<Call>();
    ++link_.in_flight;
    life_ = link_.life;
    cut_off_ = link_.cut_off;
    event_.pod = call == Call::kCreate ? link_.pods.ExpectPlaceholder(read_.pod, read_.app, read_.task_group)
                                       : link_.pods.ByName(read_.pod);
    event_.node = run.roster().FindNode(read_.node);
    const std::optional<FailPoint> point = FailPointOf(call);
    // A status update shows as the pod's own event.
    if (!point) event_.pod = {};
    Record(EventKind::kCallStarted);
    if (point && event_.pod && !cut_off_) fault_ = run.Hit(*point, event_.pod);
  }

  bool IsOrphaned() {
    const SharedRun::Lock lock = link_.shared.Enter();
    return link_.life != life_;
  }

  void End(const HttpReply& reply, Duration taken) {
    const SharedRun::Lock lock = link_.shared.Enter();
    --link_.in_flight;
    link_.shared.NoteDelay("the API server", taken);
    if (link_.life != life_) return;
    // A conflict on a status update is routine, and nothing retries it for long.
    if (!reply.IsOk() && (event_.pod || cut_off_)) link_.last_failure = link_.shared.run.now();
    Record(reply.IsOk() ? EventKind::kCallSucceeded : EventKind::kCallFailed, reply.IsOk() ? 0 : reply.status);
  }

  Link& link_;
  const HttpRequest& request_;
  const SchedulerRequest& read_;
  Event event_;
  std::uint64_t life_ = 0;
  bool cut_off_ = false;
  const FaultSpec* fault_ = nullptr;
};

// Any other request waits out an outage, unless it is a read of one pod, which leads a status update.
HttpReply Forward(Link& link, const HttpRequest& request, const SchedulerRequest& read) {
  std::uint64_t life = 0;
  {
    const SharedRun::Lock lock = link.shared.Enter();
    if (link.cut_off && !read.pod.empty()) return Refusal(kOutageStatus, read.pod);
    life = link.life;
  }
  if (!link.WaitOutOutage(life)) return Refusal(kOutageStatus, read.pod);
  HttpReply reply = link.api.Send(request);
  if (read.listed != Kind::kPod || !reply.IsOk()) return reply;
  const nlohmann::json list = nlohmann::json::parse(reply.body);
  const SharedRun::Lock lock = link.shared.Enter();
  for (const nlohmann::json& pod : Field(list, "items")) NoteDelivered(link, link.pods.Observe(pod));
  return reply;
}

void Relay(Link& link, const HttpRequest& request, const SchedulerRequest& read, httplib::Response& response) {
  const std::shared_ptr<WatchRelay> relay = WatchRelay::Open(link, request, read);
  response.status = relay->head().status;
  const auto provide = [relay](std::size_t /*offset*/, httplib::DataSink& sink) {
    const std::optional<std::string> bytes = relay->Next();
    if (!bytes) sink.done();
    return !bytes || (bytes->empty() ? sink.is_writable() : sink.write(bytes->data(), bytes->size()));
  };
  // httplib would compress plain application/json, and so hold events back until a block is full.
  const std::string& type = relay->head().content_type;
  response.set_chunked_content_provider(type == "application/json" ? type + ";stream=watch" : type, provide,
                                        [relay](bool /*success*/) { relay->Close(); });
}

void Handle(Link& link, const httplib::Request& incoming, httplib::Response& response) {
  HttpRequest request = {incoming.method, incoming.target, incoming.body, incoming.get_header_value("Content-Type"),
                         incoming.get_header_value("Accept")};
  const SchedulerRequest read = ReadRequest(request);
  // The client takes either encoding.
  if (read.listed != Kind::kOther) request.accept = "application/json";
  if (read.is_watch) {
    Relay(link, request, read, response);
    return;
  }
  const HttpReply reply = read.call ? PodCall(link, request, read, *read.call).Answer() : Forward(link, request, read);
  response.status = reply.status == 0 ? 502 : reply.status;
  response.set_content(reply.body, reply.content_type);
  if (!reply.retry_after.empty()) response.set_header("Retry-After", reply.retry_after);
}

// Watches and held calls each keep a connection for long, so a pool of fixed size would run dry.
class ThreadPerConnection : public httplib::TaskQueue {
 public:
  explicit ThreadPerConnection(SharedRun& shared) : shared_(shared) {}
  // Newer releases of httplib ask whether it was taken.
  using Taken = decltype(std::declval<httplib::TaskQueue>().enqueue({}));
  Taken enqueue(std::function<void()> connection) override {
    shared_.Spawn(std::move(connection));
    return static_cast<Taken>(true);
  }
  void shutdown() override {}

 private:
  SharedRun& shared_;
};

class Server : public httplib::Server {
 public:
  // httplib's backlog of 5 makes a burst of binds wait a second for retransmission.
  void DeepenBacklog() { ::listen(svr_sock_, SOMAXCONN); }
};

}  // namespace

int StartFaultProxy(Link& link) {
  const auto server = std::make_shared<Server>();
  server->new_task_queue = [&link] { return new ThreadPerConnection(link.shared); };
  server->set_tcp_nodelay(true);
  // A connection that closes just as the client reuses it would be a fault that nobody asked for.
  server->set_keep_alive_max_count(std::numeric_limits<std::size_t>::max());
  server->set_keep_alive_timeout(std::chrono::seconds(24h).count());
  const auto handle = [&link](const httplib::Request& request, httplib::Response& response) {
    Handle(link, request, response);
  };
  server->Get(".*", handle).Post(".*", handle).Put(".*", handle).Patch(".*", handle).Delete(".*", handle);

  const int port = server->bind_to_any_port("127.0.0.1");
  if (port < 0) throw std::runtime_error("the fault proxy cannot listen");
  server->DeepenBacklog();
  link.shared.Spawn([server] { server->listen_after_bind(); });
  return port;
}

}  // namespace ykchaos
