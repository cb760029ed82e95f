#include "harness/stage/kubelets.h"

#include <algorithm>
#include <utility>

namespace ykchaos {
namespace {

// How often a kubelet looks at its pods. It is most of the time from a victim's mark to its release.
constexpr Duration kLookPeriod = 350ms;

}  // namespace

Kubelets::Kubelets(Run& run, Cluster& cluster)
    : run_(run),
      cluster_(cluster),
      looks_{run.draws.At("kubelet.phase").Between(0s, kLookPeriod), kLookPeriod},
      calls_(run.loop, Owner::kCluster),
      nodes_(run.roster().nodes().size()) {}

void Kubelets::Observe(const Event& event) {
  const PodId pod = event.pod;
  switch (event.kind) {
    case EventKind::kNodeAdded:
      PowerOn(event.node);
      break;
    case EventKind::kPodBound:
      Plan(&Kubelets::Admit, pod, 0s);
      break;
    case EventKind::kPodTerminating:
      run_.loop.After(0s, [this, pod] { BeginStopping(pod); });
      break;
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      Release(pod);
      break;
    case EventKind::kPodResized:
      if (granted_.Ensure(pod) == nullptr) break;
      nodes_[run_.cluster.pods[pod].node].deferred.push_back(pod);
      GrantResizes(run_.cluster.pods[pod].node);
      break;
    case EventKind::kNodeEdited:
      GrantResizes(event.node);
      break;
    default:
      break;
  }
}

void Kubelets::Release(PodId pod) {
  const Resources* granted = std::exchange(granted_.Ensure(pod), nullptr);
  if (granted == nullptr) return;
  const NodeId node = run_.cluster.pods[pod].node;
  nodes_[node].used -= *granted;
  std::erase(nodes_[node].with_host_ports, pod);
  std::erase(nodes_[node].deferred, pod);
  GrantResizes(node);
}

void Kubelets::GrantResizes(NodeId node) {
  Machine& machine = nodes_[node];
  // A pod that shrinks may make room for one that waits before it.
  for (auto next = machine.deferred.begin(); next != machine.deferred.end();) {
    const Resources& wanted = run_.RequestNow(*next);
    const Resources growth = wanted - *granted_[*next];
    if (!growth.FitsStrict(run_.SpecNow(node).capacity - machine.used)) {
      ++next;
      continue;
    }
    machine.used += growth;
    granted_[*next] = &wanted;
    machine.deferred.erase(next);
    next = machine.deferred.begin();
  }
}

void Kubelets::PowerOn(NodeId node) {
  if (std::exchange(nodes_[node].powered, true)) return;
  for (const PodId pod : run_.cluster.pods.ids()) {
    const ClusterPod& waiting = run_.cluster.pods[pod];
    if (waiting.node == node) Plan(waiting.terminating ? &Kubelets::Remove : &Kubelets::Admit, pod, 0s);
  }
}

void Kubelets::Plan(Chore chore, PodId pod, Duration wait) {
  ++chores_;
  run_.loop.At(looks_.AtOrAfter(run_.now() + wait), [this, chore, pod] {
    calls_.Queue(cluster_.CallTime(run_.DrawFor("kubelet.call", pod)), [this, chore, pod] {
      --chores_;
      if (IsPowered(run_.cluster.pods[pod].node)) (this->*chore)(pod);
    });
  });
}

void Kubelets::Admit(PodId pod) {
  const ClusterPod& bound = run_.cluster.pods[pod];
  if (bound.state != PodState::kPending || bound.terminating || granted_.Ensure(pod) != nullptr) return;
  const PodSpec& spec = run_.roster().Spec(pod);
  const NodeId node = bound.node;
  Machine& machine = nodes_[node];
  const Resources& request = run_.RequestNow(pod);
  for (const ResourceType type : request.PositiveTypes()) {
    if (request[type] <= run_.SpecNow(node).capacity[type] - machine.used[type]) continue;
    cluster_.RefusePod(pod, type);
    return;
  }
  if (!spec.host_ports.empty()) {
    const auto has_its_port = [&](PodId other) { return Clash(spec.host_ports, run_.roster().Spec(other).host_ports); };
    if (std::ranges::any_of(machine.with_host_ports, has_its_port)) {
      cluster_.FailPod(pod, FailReason::kHostPortTaken);
      return;
    }
    machine.with_host_ports.push_back(pod);
  }
  machine.used += request;
  granted_[pod] = &request;
  cluster_.StartPod(pod);
  if (!spec.duration) return;
  run_.loop.After(*spec.duration, [this, pod, node] {
    if (IsPowered(node) && !run_.cluster.pods[pod].terminating) cluster_.FinishPod(pod);
  });
}

void Kubelets::BeginStopping(PodId pod) {
  Duration wait = granted_.Ensure(pod) != nullptr ? run_.roster().Spec(pod).grace : 0s;
  if (const auto linger = lingering_.find(pod); linger != lingering_.end()) wait += linger->second;
  if (const FaultSpec* fault = run_.Hit(FailPoint::kPodStop, pod)) wait += fault->delay;
  Plan(&Kubelets::Remove, pod, wait);
}

void Kubelets::Remove(PodId pod) { cluster_.RemovePodAtOnce(pod); }

}  // namespace ykchaos
