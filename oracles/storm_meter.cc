#include "oracles/storm_meter.h"

namespace ykchaos {

bool StormMeter::IsReplacement(PodId pod) const { return roster_.pods()[pod].predecessor || renamed_.contains(pod); }

void StormMeter::Observe(const Event& event) {
  switch (event.kind) {
    case EventKind::kMarked:
      if (IsReplacement(event.pod)) evictions_.push_back(event);
      if (roster_.Spec(event.pod).IsReplacedUnderNewName()) ++unreplaced_[roster_.Spec(event.pod).name];
      break;
    case EventKind::kPodCreated:
      if (const auto evicted = unreplaced_.find(roster_.Spec(event.pod).name); evicted != unreplaced_.end()) {
        renamed_.insert(event.pod);
        if (--evicted->second == 0) unreplaced_.erase(evicted);
      }
      if (IsReplacement(event.pod) || roster_.Spec(event.pod).placeholder) break;
      ++pods_;
      [[fallthrough]];
    case EventKind::kPodSucceeded:
    case EventKind::kPodResized:
    case EventKind::kNodeEdited:
    case EventKind::kDeleteRequested:
    case EventKind::kNodeAdded:
    case EventKind::kNodeRemoved:
    case EventKind::kNodeCordoned:
    case EventKind::kNodeUncordoned:
    case EventKind::kConfigWritten:
    case EventKind::kFaultFired:
    case EventKind::kOutageEnded:
    case EventKind::kSchedulerStarted:
      if (!IsStorm()) evictions_.clear();
      break;
    case EventKind::kPodFailed:
      if (event.As<FailReason>() == FailReason::kContainerError && !IsStorm()) evictions_.clear();
      break;
    default:
      break;
  }
}

}  // namespace ykchaos
