#include "harness/stage/run.h"

#include "harness/stage/call_points.h"

namespace ykchaos {

Run::Run(const Scenario& played, std::uint64_t seed)
    : scenario(played),
      draws(seed),
      faults(played.faults, draws),
      history{played.MakeRoster()},
      cluster(history.roster.nodes().size()) {
  constexpr std::size_t kUsualEvents = 512;
  history.events.reserve(kUsualEvents);
  history.posted.emplace();
  history.configs.push_back(played.queues);
}

void Run::RecordAtItsTime(const Event& event) {
  history.events.push_back(event);
  cluster.Apply(event);
  observer(event);
}

void Run::RecordDelivery(NodeId node, bool exists, Revision revision) {
  const ClusterNode& stored = cluster.nodes[node];
  const bool is_current = stored.exists == exists && (!exists || stored.revision == revision);
  Record({.kind = EventKind::kNodeDelivered, .detail = Detail(is_current), .node = node});
}

void Run::RecordDelivery(PodId pod, const Resources& request) {
  if (cluster.pods[pod].revision != 0 && request == RequestNow(pod))
    Record({.kind = EventKind::kResizeDelivered, .pod = pod});
}

std::uint32_t Run::AddNote(std::string text) {
  history.notes.push_back(std::move(text));
  return static_cast<std::uint32_t>(history.notes.size() - 1);
}

CallFate Run::PassCall(Call call, PodId pod, bool during_outage) {
  if (during_outage) return CallFate::DuringOutage();
  const std::optional<FailPoint> point = FailPointOf(call);
  return CallFate::Under(point && pod ? Hit(*point, pod) : nullptr);
}

const FaultSpec* Run::Hit(FailPoint point, PodId pod, NodeId node) {
  const FaultSpec* fault = faults.Hit(point, pod ? roster().Name(pod) : roster().Name(node), now());
  if (fault != nullptr) {
    Record({.kind = EventKind::kFaultFired, .pod = pod, .node = node, .other = AddNote(fault->Describe())});
  }
  return fault;
}

}  // namespace ykchaos
