#include "harness/live/fault_proxy.h"

#include <sys/socket.h>

#include <stdexcept>

#include <httplib.h>

#include "core/base/json_fields.h"
#include "harness/live/watch_relay.h"
#include "harness/real/request_reader.h"

namespace ykchaos {
namespace {

HttpReply AnswerPodCall(SharedRun& shared, const HttpRequest& request, const SchedulerRequest& read, Call kind) {
  SharedRun::Lock lock = shared.Enter();
  const PodCall call = shared.link.BeginCall(read, kind);
  shared.WakeLoop();
  lock.unlock();
  shared.clock.Sleep(call.fate.held);

  lock = shared.Enter();
  const bool is_sent = call.fate.reaches_server && shared.link.life == call.life;
  lock.unlock();
  const UnixTime began = shared.clock.Unix();
  HttpReply reply = call.ReplyGiven(is_sent ? shared.api.Send(request) : OutageReply());
  const Duration taken = shared.clock.Since(began);

  lock = shared.Enter();
  shared.NoteDelay("the API server", taken);
  shared.link.EndCall(call, reply);
  shared.WakeLoop();
  return reply;
}

// Any other request waits out an outage, unless it is a read of one pod, which leads a status update.
HttpReply Forward(SharedRun& shared, const HttpRequest& request, const SchedulerRequest& read) {
  SharedRun::Lock lock = shared.Enter();
  if (shared.link.cut_off && !read.pod.empty()) return OutageReply();
  const std::uint64_t life = shared.link.life;
  lock.unlock();
  if (!shared.WaitOutOutage(life)) return OutageReply();
  HttpReply reply = shared.api.Send(request);
  if (!reply.IsOk()) return reply;
  lock = shared.Enter();
  shared.link.NoteAccepted(read);
  if (read.listed != Kind::kOther) shared.link.NoteListDelivered(read.listed, nlohmann::json::parse(reply.body));
  return reply;
}

void Relay(SharedRun& shared, const HttpRequest& request, const SchedulerRequest& read, httplib::Response& response) {
  const std::shared_ptr<WatchRelay> relay = WatchRelay::Open(shared, request, read);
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

void Handle(SharedRun& shared, const httplib::Request& incoming, httplib::Response& response) {
  HttpRequest request = {incoming.method, incoming.target, incoming.body, incoming.get_header_value("Content-Type"),
                         incoming.get_header_value("Accept")};
  const SchedulerRequest read = ReadRequest(request);
  // The client takes either encoding.
  if (read.listed != Kind::kOther) request.accept = "application/json";
  if (read.is_watch) {
    Relay(shared, request, read, response);
    return;
  }
  const HttpReply reply = read.call ? AnswerPodCall(shared, request, read, *read.call) : Forward(shared, request, read);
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

int StartFaultProxy(SharedRun& shared) {
  const auto server = std::make_shared<Server>();
  server->new_task_queue = [&shared] { return new ThreadPerConnection(shared); };
  server->set_tcp_nodelay(true);
  // A connection that closes just as the client reuses it would be a fault that nobody asked for.
  server->set_keep_alive_max_count(std::numeric_limits<std::size_t>::max());
  server->set_keep_alive_timeout(std::chrono::seconds(24h).count());
  const auto handle = [&shared](const httplib::Request& request, httplib::Response& response) {
    Handle(shared, request, response);
  };
  server->Get(".*", handle).Post(".*", handle).Put(".*", handle).Patch(".*", handle).Delete(".*", handle);

  const int port = server->bind_to_any_port("127.0.0.1");
  if (port < 0) throw std::runtime_error("the fault proxy cannot listen");
  server->DeepenBacklog();
  shared.Spawn([server] { server->listen_after_bind(); });
  return port;
}

}  // namespace ykchaos
