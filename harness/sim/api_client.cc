// Go: k8shim/pkg/client/kubeclient.go
#include "harness/sim/api_client.h"

#include "core/base/errors.h"
#include "harness/yunikorn/timers.h"

namespace ykchaos {
namespace {

// How often the Kubernetes client repeats a call that is answered with Retry-After.
constexpr int kClientRetries = 10;

}  // namespace

void ApiClient::Make(const ApiCall& call, const Reply& reply) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[slot] = {call, reply, kClientRetries};
  Send(slot);
}

bool ApiClient::IsBusy() const {
  return free_slots_.size() < slots_.size() || run_.now() < last_failure_ + kWaitAfterFailure;
}

Duration ApiClient::OneWay(const ApiCall& call) {
  const Draw draw = run_.DrawFor("api.latency", call.pod);
  return call.kind == Call::kBind ? draw.Skewed(1ms, 30ms) : draw.Skewed(3ms, 80ms);
}

void ApiClient::Record(EventKind kind, const ApiCall& call, int status) {
  // Reporting a pod Unschedulable is routine, and shows as the pod's own event.
  const bool is_routine = call.kind == Call::kUpdateStatus && !call.failure;
  if (kind == EventKind::kCallFailed && (!is_routine || status == kOutageStatus)) last_failure_ = run_.now();
  if (is_routine) return;
  run_.Record({.kind = kind,
               .detail = Detail(call.kind),
               .pod = call.pod,
               .node = call.node,
               .other = static_cast<std::uint32_t>(status)});
}

void ApiClient::Send(std::uint32_t slot) {
  // Whether an outage hits the call is settled first, because recording the call may start a scenario's step that
  // begins an outage. The other targets do the same.
  slots_[slot].is_cut_off = cut_off_;
  Record(EventKind::kCallStarted, slots_[slot].call);
  run_.loop.After(OneWay(slots_[slot].call), [this, slot] { Arrive(slot); }, Owner::kScheduler);
}

void ApiClient::Arrive(std::uint32_t slot) {
  InFlight& flight = slots_[slot];
  flight.fate = run_.PassCall(flight.call.kind, flight.call.pod, flight.is_cut_off);
  if (flight.fate.held > 0s) {
    run_.loop.After(flight.fate.held, [this, slot] { Handle(slot); }, Owner::kScheduler);
  } else {
    Handle(slot);
  }
}

void ApiClient::Handle(std::uint32_t slot) {
  const InFlight& flight = slots_[slot];
  const int status = flight.fate.reaches_server ? Apply(flight.call) : 0;
  Answer(slot, flight.fate.status.value_or(status));
}

// The client may repeat a create that was applied. If that pod has gone meanwhile, there is a new one of its name.
int ApiClient::Create(PodId pod) {
  const ClusterPod stored = run_.cluster.pods.Ensure(pod);
  if (stored.Exists()) return kStatusConflict;
  return server_.Create(stored.state == PodState::kUnborn ? pod : run_.roster().MintSuccessor(pod));
}

// Go: SchedulerKubeClient.Bind, SchedulerKubeClient.Delete, SchedulerKubeClient.Create,
//     SchedulerKubeClient.UpdateStatus (kubeclient.go)
int ApiClient::Apply(const ApiCall& call) {
  switch (call.kind) {
    case Call::kBind:
      YKCHAOS_CHECK(call.node);
      return server_.Bind(call.pod, call.node);
    case Call::kDelete:
      run_.Note(Probe::kDeleteMeetsNamesake, server_.Namesake(call.pod) != call.pod);
      return server_.Delete(call.check_uid ? call.pod : server_.Namesake(call.pod));
    case Call::kCreate:
      return Create(server_.Namesake(call.pod));
    case Call::kUpdateStatus:
      if (call.failure)
        return server_.Update({.kind = EventKind::kPodFailed, .detail = Detail(*call.failure), .pod = call.pod});
      if (!run_.cluster.pods[call.pod].Waits() || run_.cluster.pods[call.pod].unschedulable) return kStatusConflict;
      return server_.Update({.kind = EventKind::kPodUnschedulable, .pod = call.pod});
  }
  return kStatusOk;
}

void ApiClient::Answer(std::uint32_t slot, int status) {
  const auto deliver = [this, slot, status] {
    InFlight& flight = slots_[slot];
    Record(status == kStatusOk ? EventKind::kCallSucceeded : EventKind::kCallFailed, flight.call, status);
    if (flight.fate.retry_after && flight.retries_left-- > 0) {
      run_.Note(Probe::kCallRepeated);
      run_.loop.After(*flight.fate.retry_after, [this, slot] { Send(slot); }, Owner::kScheduler);
      return;
    }
    const Reply reply = flight.reply;
    free_slots_.push_back(slot);
    reply(status);
  };
  run_.loop.After(OneWay(slots_[slot].call), deliver, Owner::kScheduler);
}

}  // namespace ykchaos
