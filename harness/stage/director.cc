#include "harness/stage/director.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/stage/call_points.h"

namespace ykchaos {

void Director::Start() {
  const Scenario& scenario = run_.scenario;
  for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
    if (const std::optional<Cue>& cue = scenario.steps[i].after) {
      listeners_.push_back({&*cue, i, true});
      last_step_at_ = std::max(last_step_at_, scenario.steps[i].at);
    } else {
      ScheduleStep(i, scenario.steps[i].DueAt(run_.draws));
    }
  }
  for (std::size_t i = 0; i < scenario.faults.size(); ++i) {
    if (const std::optional<Cue>& cue = scenario.faults[i].after) listeners_.push_back({&*cue, i, false});
  }
  step_parts_left_ = scenario.steps.size();
  if (scenario.steps.empty()) run_.faults.SetDefaultEnd(scenario.settle);
  if (run_.faults.Covers(FailPoint::kNodeFlap)) {
    At(run_.draws.At("director.flap.phase").Between(0s, 1s), [this] { RollForFlaps(); });
  }
}

// Calls take time, so a step can run long after it was due. Faults stay armed until the last step has really run.
void Director::FinishPartOfStep() {
  if (!std::exchange(playing_, std::nullopt)) return;
  last_step_at_ = std::max(last_step_at_, run_.now());
  if (--step_parts_left_ == 0) run_.faults.SetDefaultEnd(last_step_at_ + run_.scenario.settle);
}

void Director::NoteNoEffect(const std::string& why) {
  if (playing_) without_effect_.push_back(fmt::format("step {} did nothing: {}", *playing_ + 1, why));
}

bool Director::CheckNodeExists(NodeId node) {
  const bool exists = run_.cluster.nodes[node].exists;
  if (!exists) NoteNoEffect(fmt::format("there was no node {} at that time", run_.roster().Name(node)));
  return exists;
}

void Director::Observe(const Event& event) {
  if (event.kind != EventKind::kCallStarted) return;
  for (Listener& listener : listeners_) {
    const Cue& cue = *listener.cue;
    if (listener.heard == cue.count || FailPointOf(event.As<Call>()) != cue.call ||
        !GlobMatches(cue.pods, run_.roster().Name(event.pod))) {
      continue;
    }
    if (++listener.heard < cue.count) continue;
    const std::size_t index = listener.index;
    if (listener.for_step) {
      ScheduleStep(index, std::max(run_.scenario.steps[index].at, event.at + cue.delay));
    } else {
      At(event.at + cue.delay, [this, index] { run_.faults.Arm(index); });
    }
  }
}

std::vector<std::string> Director::StepsWithoutEffect() const {
  std::vector<std::string> unplayed = without_effect_;
  for (const Listener& listener : listeners_) {
    if (!listener.for_step || listener.heard == listener.cue->count) continue;
    unplayed.push_back(fmt::format("step {} never ran: it waits for call {} of {} on {}, and there were {}",
                                   listener.index + 1, listener.cue->count, kFailPoints[listener.cue->call],
                                   listener.cue->pods, listener.heard));
  }
  return unplayed;
}

void Director::ScheduleStep(std::size_t index, Time at) {
  last_step_at_ = std::max(last_step_at_, at);
  At(at, [this, index] {
    playing_ = index;
    std::visit([this](const auto& action) { Play(action); }, run_.scenario.steps[index].action);
    FinishPartOfStep();
  });
}

void Director::Enqueue(std::uint64_t key, const Action& action) {
  calls_.push_back({cluster_.CallTime(run_.draws.At("director.call", key)), action, playing_});
  if (playing_) ++step_parts_left_;
  MakeNextCall();
}

void Director::MakeNextCall() {
  if (calls_.empty() || std::exchange(call_is_timed_, true)) return;
  At(run_.now() + calls_.front().time, [this] {
    const Action action = calls_.front().action;
    playing_ = calls_.front().step;
    calls_.pop_front();
    action();
    FinishPartOfStep();
    call_is_timed_ = false;
    MakeNextCall();
  });
}

void Director::Play(const Submit& submit) {
  if (submit.MayBeHeldBack()) Enqueue(HashName(submit.pod.name), [this, &submit] { controllers_.Hand(submit); });
  if (submit.CountAtFirst() == 0) return;
  PodGroup* group = &run_.roster().GroupFor(submit.pod);
  // A real client connects and creates the priority class before its first pod. The empty call stands for that time.
  Enqueue(Combine(group->key, 0), [] {});
  Enqueue(Combine(group->key, 1), [this, group, &submit] { CreateNext(group, submit, 0); });
}

void Director::CreateNext(PodGroup* group, const Submit& submit, int ordinal) {
  const PodId pod = run_.roster().MintPod(
      *group, submit.running.empty() ? NodeId() : run_.roster().FindNode(submit.running[ordinal]));
  cluster_.CreatePod(pod);
  if (ordinal + 1 == submit.CountAtFirst()) return;
  calls_.push_front({cluster_.CallTime(run_.DrawFor("director.create", pod)),
                     [this, group, &submit, ordinal] { CreateNext(group, submit, ordinal + 1); }, playing_});
  ++step_parts_left_;
}

void Director::Delete(PodId pod) {
  Enqueue(run_.roster().pods()[pod].key, [this, pod] {
    if (!run_.cluster.pods[pod].Exists()) return;
    run_.Record({.kind = EventKind::kDeleteRequested, .pod = pod});
    cluster_.DeletePod(pod);
  });
}

template <typename Plan>
void Director::ForEachMatch(const std::string& glob, const char* which, Plan plan) {
  // The glob is matched only once the calls of earlier steps are done, so that it sees their pods.
  Enqueue(HashName(glob), [this, &glob, which, plan] {
    const std::size_t calls_before = calls_.size();
    for (const PodId pod : run_.cluster.pods.ids()) {
      if (run_.cluster.pods[pod].Exists() && GlobMatches(glob, run_.roster().Name(pod)))
        plan(pod, run_.roster().pods()[pod].key);
    }
    if (calls_.size() == calls_before) NoteNoEffect(fmt::format("no pod{} matched '{}'", which, glob));
  });
}

void Director::Play(const ChangePods& change) {
  using enum ChangePods::How;
  const bool ends_it = change.how == kFinish || change.how == kFail;
  ForEachMatch(change.pods, ends_it ? " on a node" : "",
               [this, how = change.how, ends_it](PodId pod, std::uint64_t key) {
                 if (ends_it && !run_.cluster.pods[pod].node) return;
                 if (how == kDelete) Delete(pod);
                 if (how == kUpdate) Enqueue(key, [this, pod] { cluster_.TouchPod(pod); });
                 if (how == kFinish) Enqueue(key, [this, pod] { cluster_.FinishPod(pod); });
                 if (how == kFail) Enqueue(key, [this, pod] { cluster_.FailPod(pod, FailReason::kContainerError); });
               });
}

std::optional<Resources> Director::SizeAfter(const ResizePods& resize, PodId pod) const {
  const ClusterPod& object = run_.cluster.pods[pod];
  const PodSpec& spec = run_.roster().Spec(pod);
  if (!object.IsLive() || spec.placeholder || spec.is_static) return std::nullopt;
  Resources size = run_.RequestNow(pod);
  // A request for another type could change the pod's QoS class.
  for (const ResourceType type : resize.request.types() & size.PositiveTypes()) size.Set(type, resize.request[type]);
  const bool is_feasible = !object.node || size.FitsStrict(run_.SpecNow(object.node).capacity);
  return is_feasible && size != run_.RequestNow(pod) ? std::optional(size) : std::nullopt;
}

void Director::Play(const ResizePods& resize) {
  ForEachMatch(resize.pods, " that can take that size", [this, &resize](PodId pod, std::uint64_t key) {
    if (!SizeAfter(resize, pod)) return;
    Enqueue(key, [this, &resize, pod] {
      if (const std::optional<Resources> size = SizeAfter(resize, pod))
        cluster_.ResizePod(pod, run_.roster().AddRevision(pod, *size));
    });
  });
}

void Director::Play(const Linger& linger) {
  const auto takes_finalizer = [this](PodId pod) {
    return run_.cluster.pods[pod].HoldsRoom() && !run_.cluster.pods[pod].terminating;
  };
  ForEachMatch(linger.pods, " on a node", [this, &linger, takes_finalizer](PodId pod, std::uint64_t key) {
    if (!takes_finalizer(pod)) return;
    Enqueue(key, [this, &linger, takes_finalizer, pod] {
      if (!takes_finalizer(pod)) return;
      kubelets_.SetLinger(pod, linger.wait);
      if (!run_.cluster.pods[pod].has_finalizer) cluster_.AddFinalizer(pod);
    });
  });
}

void Director::Play(const EditNode& edit) {
  Enqueue(HashName(edit.node), [this, &edit, node = run_.roster().FindNode(edit.node)] {
    if (!CheckNodeExists(node)) return;
    NodeSpec spec = run_.SpecNow(node);
    for (const ResourceType type : edit.capacity.types()) spec.capacity.Set(type, edit.capacity[type]);
    spec.capacity.Prune();
    spec.labels = edit.labels.value_or(spec.labels);
    spec.taints = edit.taints.value_or(spec.taints);
    const Taints evicting = EvictingAmong(edit.taints.value_or(Taints()));
    cluster_.EditNode(node, run_.roster().AddRevision(std::move(spec)));
    // Kubernetes deletes the pods that do not tolerate such a taint.
    for (const PodId pod : run_.cluster.pods.ids()) {
      const PodSpec& resident = run_.roster().Spec(pod);
      if (run_.cluster.pods[pod].node == node && !resident.is_static &&
          FirstUntolerated(evicting, resident.tolerations) != nullptr)
        Delete(pod);
    }
  });
}

void Director::Play(const ChangeNode& change) {
  Enqueue(HashName(change.node), [this, how = change.how, node = run_.roster().FindNode(change.node)] {
    if (how == ChangeNode::How::kRemove) {
      kubelets_.PowerOff(node);
      cluster_.DeleteNode(node);
      return;
    }
    CheckNodeExists(node);
    cluster_.SetCordoned(node, how != ChangeNode::How::kUncordon);
    if (how != ChangeNode::How::kDrain) return;
    for (const PodId pod : run_.cluster.pods.ids()) {
      const PodSpec& spec = run_.roster().Spec(pod);
      if (run_.cluster.pods[pod].node == node && !spec.daemon && !spec.is_static) Delete(pod);
    }
  });
}

void Director::Play(const AddNodes& added) {
  for (int i = 0; i < added.nodes.count; ++i) {
    const NodeId node = run_.roster().FindNode(added.nodes.NodeName(i));
    Enqueue(run_.roster().nodes()[node].key, [this, node] { cluster_.CreateNode(node); });
  }
}

void Director::Play(const Flap& flap) { FlapNode(run_.roster().FindNode(flap.node), flap.down); }

void Director::FlapNode(NodeId node, Duration down) {
  const std::uint64_t key = run_.roster().nodes()[node].key;
  Enqueue(key, [this, node, down, key] {
    if (!CheckNodeExists(node)) return;
    cluster_.DeleteNode(node);
    At(run_.now() + down, [this, node, key] {
      Enqueue(key, [this, node] {
        if (kubelets_.IsPowered(node)) cluster_.CreateNode(node);
      });
    });
  });
}

void Director::RollForFlaps() {
  for (const NodeId node : run_.cluster.nodes.ids()) {
    if (!run_.cluster.nodes[node].exists) continue;
    if (const FaultSpec* fault = run_.Hit(FailPoint::kNodeFlap, node)) FlapNode(node, fault->delay);
  }
  // This bypasses At, which would keep the director busy. A fault that may never fire must not keep the run from
  // resting.
  if (run_.faults.MayFireLater(FailPoint::kNodeFlap, run_.now())) run_.loop.After(1s, [this] { RollForFlaps(); });
}

void Director::Play(const Reload& reload) {
  const auto step =
      std::ranges::find(run_.scenario.steps, &reload, [](const Step& any) { return std::get_if<Reload>(&any.action); });
  Enqueue(0, [this, &reload, position = step - run_.scenario.steps.begin()] {
    run_.history.reloads.push_back(position);
    run_.history.configs.push_back(reload.queues);
    cluster_.WriteConfig(static_cast<std::uint32_t>(run_.history.configs.size() - 1));
  });
}

void Director::Play(const Restart& restart) {
  Enqueue(0, [this, down = restart.down] {
    if (restarts_under_way_++ == 0) cluster_.StopScheduler();
    At(run_.now() + down, [this] {
      if (--restarts_under_way_ == 0) cluster_.StartScheduler();
    });
  });
}

void Director::Play(const Outage& outage) {
  if (outages_under_way_++ == 0) cluster_.SetOutage(true);
  At(run_.now() + outage.down, [this] {
    if (--outages_under_way_ == 0) cluster_.SetOutage(false);
  });
}

}  // namespace ykchaos
