// The shim's calls to the API server, with their latency and their faults.
// Go: k8shim/pkg/client/kubeclient.go
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/sim/api_server.h"
#include "harness/stage/run.h"

namespace ykchaos {

struct ApiCall {
  Call kind;
  PodId pod;
  // For a bind.
  NodeId node;
  // For a status update: the pod fails for this reason, or else is reported Unschedulable.
  std::optional<FailReason> failure;
  // For a delete: whether it names the pod's UID too. If not, it deletes whichever pod has that name.
  bool check_uid = false;
};

class ApiClient {
 public:
  // A callback that is given the HTTP status of the answer.
  using Reply = SmallFunction<int>;

  // `cut_off` is true during an outage.
  ApiClient(Run& run, ApiServer& server, const bool& cut_off) : run_(run), server_(server), cut_off_(cut_off) {}

  void Make(const ApiCall& call, const Reply& reply);
  bool IsBusy() const;

 private:
  struct InFlight {
    ApiCall call;
    Reply reply;
    int retries_left;
    bool is_cut_off = false;
    CallFate fate;
  };

  void Send(std::uint32_t slot);
  void Arrive(std::uint32_t slot);
  void Handle(std::uint32_t slot);
  int Create(PodId pod);
  int Apply(const ApiCall& call);
  void Answer(std::uint32_t slot, int status);
  void Record(EventKind kind, const ApiCall& call, int status = 0);
  Duration OneWay(const ApiCall& call);

  Run& run_;
  ApiServer& server_;
  const bool& cut_off_;
  std::vector<InFlight> slots_;
  std::vector<std::uint32_t> free_slots_;
  Time last_failure_ = kLongAgo;
};

}  // namespace ykchaos
