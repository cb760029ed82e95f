// The link between a real scheduler and its API server. It records the calls and the watch events that pass, and asks
// the fault gate what each suffers. Carrying them, and waiting, is the target's job.
#pragma once

#include <cstdint>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "harness/real/http.h"
#include "harness/real/pod_mirror.h"
#include "harness/real/request_reader.h"
#include "harness/stage/run.h"

namespace ykchaos {

// One bind, delete, create or status update of the scheduler's.
struct PodCall {
  // What the scheduler gets: the API server's answer, unless a fault puts another in its place.
  HttpReply ReplyGiven(HttpReply answer) const;

  Event event;
  std::string pod_name;
  CallFate fate;
  std::uint64_t life = 0;
  bool during_outage = false;
};

// What a list or a watch event tells the scheduler.
struct WatchNews {
  WatchFate fate;
  PodId pod;
  bool changes_config = false;
  // The size of a pod that has been resized, as the event shows it. Empty for any other.
  Resources request;
  // A node, as the event shows it.
  NodeId node;
  bool node_exists = true;
  Revision node_revision = 0;
};

// The event with which the API server ends a watch that cannot go on. The client then lists afresh.
std::string ExpiredWatchEvent();

HttpReply OutageReply();

class SchedulerLink {
 public:
  explicit SchedulerLink(Run& played) : run(played), pods(played) {}

  PodCall BeginCall(const SchedulerRequest& request, Call call);
  void EndCall(PodCall call, const HttpReply& reply);
  // Call this for any other request that the API server has accepted.
  void NoteAccepted(const SchedulerRequest& request);

  void NoteWatchOpened(Kind kind);
  // The events that open a watch stand for a list, and meet no faults.
  WatchNews InspectWatchEvent(Kind kind, std::string_view type, const nlohmann::json& object, bool opens_watch);
  void NoteDelivered(const WatchNews& news);
  void NoteListDelivered(Kind kind, const nlohmann::json& list);

  void SetOutage(bool is_out);
  // Something is in flight, or has failed so lately that the scheduler may yet try it again.
  bool IsBusy() const;

  Run& run;
  PodMirror pods;
  bool cut_off = false;
  // Counts the scheduler's restarts. What an earlier life had in flight is dropped.
  std::uint64_t life = 0;
  // Calls and watch events that are on their way.
  int in_flight = 0;
  // Pod and node watches, which a scheduler needs before it can start.
  int watches_opened = 0;

 private:
  WatchNews NewsOf(Kind kind, std::string_view type, const nlohmann::json& object);

  Time last_failure_ = kLongAgo;
  IdVector<PodId, char> delivered_;
};

}  // namespace ykchaos
