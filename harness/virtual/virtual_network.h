// Carries the scheduler's requests to the simulated API server and the answers back, through the fault gate and with
// latencies in virtual time.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "harness/real/scheduler_link.h"
#include "harness/virtual/api/api_server.h"
#include "harness/virtual/http_server.h"
#include "harness/virtual/pace.h"
#include "harness/virtual/watch_stream.h"
#include "harness/virtual/wire.h"

namespace ykchaos {

class VirtualNetwork {
 public:
  // The run has a network namespace to itself, so any port is free.
  static constexpr int kApiPort = 6443;

  VirtualNetwork(SchedulerLink& link, const Clock& clock, const Pace& pace, KubeApiServer& api);

  // Reads the scheduler's requests, and sends it what is due. Returns whether it may have something new to read.
  bool Exchange();
  // The scheduler is idle again, and so has dealt with all that it was sent.
  void NoteIdle();
  UnixTime NextTime() const;
  // The scheduler is gone, and with it all that was on its way.
  void Reset();

 private:
  using Connection = std::weak_ptr<HttpConnection>;

  void Receive(const Connection& connection, HttpRequest request);
  void CarryPodCall(const Connection& connection, HttpRequest request, const SchedulerRequest& read, Call kind);
  void OpenWatch(const Connection& connection, const HttpRequest& request, Kind kind);
  void Reply(const Connection& connection, const HttpReply& reply);
  Duration OneWay(const std::string& pod);

  SchedulerLink& link_;
  const Pace& pace_;
  KubeApiServer& api_;
  Wire wire_;
  HttpServer server_;
  std::list<WatchStream> watches_;
  std::vector<std::pair<Connection, HttpRequest>> held_by_outage_;
  std::vector<WatchNews> delivered_;
  // How often each pod, or each kind's watch, has drawn a latency.
  std::map<std::uint64_t, std::uint64_t> draw_counts_;
  bool has_replied_ = false;
};

}  // namespace ykchaos
