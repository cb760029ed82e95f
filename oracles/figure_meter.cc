#include "oracles/figure_meter.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "oracles/requirements.h"

namespace ykchaos {
namespace {

// Vendors name them nvidia.com/gpu, amd.com/gpu, gpu.intel.com/i915, and so on.
std::int64_t GpusIn(const Resources& request, const ResourceTypes& types) {
  std::int64_t gpus = 0;
  for (const ResourceType type : request.types()) {
    const std::string_view name = types.Name(type);
    if (name.ends_with("/gpu") || name == "gpu.intel.com/i915" || name == "gpu.intel.com/xe") gpus += request[type];
  }
  return gpus;
}

// The least wait that so many percent of the sorted waits do not exceed.
double Percentile(const std::vector<Duration>& waits, std::size_t percent) {
  return Seconds(waits[(waits.size() * percent + 99) / 100 - 1]);
}

}  // namespace

bool FigureMeter::IsMeasured(PodId pod) const {
  const PodEntry& entry = replay_.roster().pods()[pod];
  const PodSpec& spec = entry.group->spec;
  return !spec.placeholder && !spec.IsCreatedOnNode() && !entry.starts_on;
}

FigureMeter::Queue& FigureMeter::StateOf(const PromisedQueue& queue) {
  if (queue.index >= queues_.size()) queues_.resize(queue.index + 1);
  return queues_[queue.index];
}

void FigureMeter::Review(const PromisedQueue& queue, Time at) {
  Queue& state = StateOf(queue);
  bool is_wanted = false;
  bool is_under = true;
  for (const ResourceType type : queue.guaranteed.types()) {
    if (state.waiting[type] == 0) continue;
    is_wanted = true;
    is_under = is_under && replay_[queue].placed[type] < queue.guaranteed[type];
  }
  if (state.under_since != kNever) state.under += at - state.under_since;
  state.under_since = is_wanted && is_under ? at : kNever;
}

void FigureMeter::CountAsWaiting(const Pod& pod, int change, Time at) {
  if (pod.waits_in == nullptr) return;
  for (const PromisedQueue& queue : PathOf{*pod.waits_in}) {
    for (const ResourceType type : pod.types) StateOf(queue).waiting[type] += change;
    Review(queue, at);
  }
}

void FigureMeter::Recount(PodId id, Time at) {
  Pod& pod = pods_[id];
  const PromisedQueue* leaf = replay_.LeafOf(id);
  const bool waits = replay_.cluster().pods[id].Waits() && !replay_[id].placed_on && IsMeasured(id);
  if (pod.waits_in != (waits ? leaf : nullptr)) {
    CountAsWaiting(pod, -1, at);
    pod.waits_in = waits ? leaf : nullptr;
    pod.types = replay_.roster().Request(id).PositiveTypes();
    CountAsWaiting(pod, 1, at);
  } else if (leaf != nullptr) {
    for (const PromisedQueue& queue : PathOf{*leaf}) Review(queue, at);
  }
}

void FigureMeter::Observe(const Event& event) {
  switch (event.kind) {
    case EventKind::kPodStarted:
      pods_[event.pod].started = event.at;
      break;
    case EventKind::kPodBound:
      pods_[event.pod].bound = event.at;
      Recount(event.pod, event.at);
      break;
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      pods_[event.pod].gone = std::min(pods_[event.pod].gone, event.at);
      [[fallthrough]];
    case EventKind::kPodCreated:
    case EventKind::kPodResized:
    case EventKind::kBooked:
    case EventKind::kUnbooked:
      Recount(event.pod, event.at);
      break;
    case EventKind::kAppPlaced:
      for (const PodId pod : replay_[event.app].pods) Recount(pod, event.at);
      break;
    case EventKind::kConfigWritten:
    case EventKind::kSchedulerStarted:
      for (const auto& [path, queue] : replay_.queues().by_path()) Review(queue, event.at);
      break;
    default:
      break;
  }
}

// A pod that is never bound has waited until it went, or until the end. Leaving it out would hide the worst waits.
void FigureMeter::AddWaits(Time end, FiguresByQueue& figures) const {
  std::vector<std::vector<Duration>> waits(replay_.queues().size());
  std::vector<int> still_waiting(waits.size());
  for (const PodId pod : pods_.ids()) {
    const ClusterPod& object = replay_.cluster().pods[pod];
    const PromisedQueue* leaf = replay_.LeafOf(pod);
    if (leaf == nullptr || object.state == PodState::kUnborn || !IsMeasured(pod)) continue;
    for (const PromisedQueue& queue : PathOf{*leaf}) {
      waits[queue.index].push_back(std::min({pods_[pod].bound, pods_[pod].gone, end}) - object.created);
      still_waiting[queue.index] += object.Waits() ? 1 : 0;
    }
  }
  for (const auto& [path, queue] : replay_.queues().by_path()) {
    QueueFigures& own = figures[path];
    std::vector<Duration>& sorted = waits[queue.index];
    if (sorted.empty()) continue;
    std::ranges::sort(sorted);
    own[Figure::kPodCount] = static_cast<double>(sorted.size());
    own[Figure::kStillWaiting] = still_waiting[queue.index];
    own[Figure::kWaitP50] = Percentile(sorted, 50);
    own[Figure::kWaitP95] = Percentile(sorted, 95);
    own[Figure::kWaitMax] = Seconds(sorted.back());
  }
}

void FigureMeter::AddEvictions(FiguresByQueue& figures) const {
  const Roster& roster = replay_.roster();
  for (const Event& mark : Evictions(replay_.history(), replay_.cluster())) {
    const PromisedQueue* leaf = replay_.LeafOf(mark.pod);
    if (leaf == nullptr) continue;
    const Pod& victim = pods_[mark.pod];
    const bool has_worked = victim.started < victim.gone && !roster.Spec(mark.pod).placeholder &&
                            !replay_.cluster().pods[mark.pod].finished;
    const double seconds = has_worked ? Seconds(victim.gone - victim.started) : 0;
    const Resources& request = roster.Request(mark.pod);
    for (const PromisedQueue& queue : PathOf{*leaf}) {
      QueueFigures& own = figures[queue.path];
      ++own[Figure::kEvictions];
      own[Figure::kLostCpu] += seconds * static_cast<double>(request[kVcore]) / kCpu;
      own[Figure::kLostGpu] += seconds * static_cast<double>(GpusIn(request, roster.types()));
    }
  }
}

FiguresByQueue FigureMeter::Finish(Time end) {
  FiguresByQueue figures;
  AddWaits(end, figures);
  AddEvictions(figures);
  for (const auto& [path, queue] : replay_.queues().by_path()) {
    Review(queue, end);
    figures[path][Figure::kUnderGuarantee] = Seconds(StateOf(queue).under);
  }
  return figures;
}

}  // namespace ykchaos
