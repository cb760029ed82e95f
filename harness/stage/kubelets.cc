#include "harness/stage/kubelets.h"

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
      if (std::exchange(admitted_.Ensure(pod), 0) != 0)
        nodes_[run_.cluster.pods[pod].node].used -= run_.roster().Request(pod);
      break;
    default:
      break;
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
  if (bound.state != PodState::kPending || bound.terminating || admitted_.Ensure(pod) != 0) return;
  const PodSpec& spec = run_.roster().Spec(pod);
  const NodeId node = bound.node;
  Machine& machine = nodes_[node];
  for (const ResourceType type : spec.request.PositiveTypes()) {
    if (spec.request[type] <= run_.roster().Spec(node).capacity[type] - machine.used[type]) continue;
    cluster_.RefusePod(pod, type);
    return;
  }
  machine.used += spec.request;
  admitted_[pod] = 1;
  cluster_.StartPod(pod);
  if (!spec.duration) return;
  run_.loop.After(*spec.duration, [this, pod, node] {
    if (IsPowered(node) && !run_.cluster.pods[pod].terminating) cluster_.FinishPod(pod);
  });
}

void Kubelets::BeginStopping(PodId pod) {
  Duration wait = admitted_.Ensure(pod) != 0 ? run_.roster().Spec(pod).grace : 0s;
  if (const FaultSpec* fault = run_.Hit(FailPoint::kPodStop, pod)) wait += fault->delay;
  Plan(&Kubelets::Remove, pod, wait);
}

void Kubelets::Remove(PodId pod) { cluster_.RemovePodAtOnce(pod); }

}  // namespace ykchaos
