#include "oracles/cluster_state.h"

namespace ykchaos {

void ClusterState::Apply(const Event& event) {
  switch (event.kind) {
    case EventKind::kPodCreated:
      pods.Ensure(event.pod) = {.state = PodState::kPending, .created = event.at};
      break;
    case EventKind::kPodBound:
      pods[event.pod].node = event.node;
      break;
    case EventKind::kPodStarted:
      pods[event.pod].state = PodState::kRunning;
      break;
    case EventKind::kPodUnschedulable:
      pods[event.pod].unschedulable = true;
      break;
    case EventKind::kPodTerminating:
      pods[event.pod].terminating = true;
      break;
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
      pods[event.pod].state = event.kind == EventKind::kPodFailed ? PodState::kFailed : PodState::kSucceeded;
      pods[event.pod].finished = true;
      break;
    case EventKind::kPodDeleted:
      pods[event.pod].state = PodState::kDeleted;
      pods[event.pod].terminating = false;
      break;
    case EventKind::kNodeAdded:
    case EventKind::kNodeRemoved:
      nodes[event.node] = {.exists = event.kind == EventKind::kNodeAdded, .revision = nodes[event.node].revision};
      break;
    case EventKind::kNodeEdited:
      nodes[event.node].revision = event.other;
      break;
    case EventKind::kPodResized:
      pods[event.pod].revision = event.other;
      break;
    case EventKind::kFinalizerAdded:
      pods[event.pod].has_finalizer = true;
      break;
    case EventKind::kNodeCordoned:
    case EventKind::kNodeUncordoned:
      nodes[event.node].cordoned = event.kind == EventKind::kNodeCordoned;
      break;
    case EventKind::kConfigWritten:
      config = event.other;
      break;
    default:
      break;
  }
}

}  // namespace ykchaos
