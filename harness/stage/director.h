// Plays a scenario's steps, one call after another, as a single user would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "harness/stage/cluster.h"
#include "harness/stage/controllers.h"
#include "harness/stage/kubelets.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Director {
 public:
  Director(Run& run, Cluster& cluster, Kubelets& kubelets, Controllers& controllers)
      : run_(run), cluster_(cluster), kubelets_(kubelets), controllers_(controllers) {}

  void Start();
  void Observe(const Event& event);

  // Whether a step is under way or is due later. A step that waits for its cue (`after`) does not count.
  bool IsBusy() const { return timers_ > 0 || !calls_.empty(); }
  // When the latest step ran, or is due to. One that waits for its cue counts with its `at`.
  Time last_step_at() const { return last_step_at_; }
  // The steps whose cue never came, and those that found nothing to act on, in words.
  std::vector<std::string> StepsWithoutEffect() const;

 private:
  struct Listener {
    const Cue* cue;
    std::size_t index;
    bool for_step;
    std::uint32_t heard = 0;
  };
  struct PlannedCall {
    Duration time;
    Action action;
    // The position of the step that it belongs to. A fault's calls, and those that undo a step, have none.
    std::optional<std::size_t> step;
  };

  // Runs `act` at that time. Until then the director counts as busy.
  template <typename Act>
  void At(Time time, Act act) {
    ++timers_;
    run_.loop.At(time, [this, act] {
      --timers_;
      act();
    });
  }

  void ScheduleStep(std::size_t index, Time at);
  void Enqueue(std::uint64_t key, const Action& action);
  void MakeNextCall();

  void FinishPartOfStep();
  void NoteNoEffect(const std::string& why);
  // Returns whether the node exists. If it does not, the current step is noted as having had no effect.
  bool CheckNodeExists(NodeId node);

  void Play(const Submit& submit);
  void Play(const ChangePods& change);
  void Play(const ResizePods& resize);
  void Play(const Linger& linger);
  void Play(const EditNode& edit);
  void Play(const ChangeNode& change);
  void Play(const AddNodes& added);
  void Play(const Flap& flap);
  void Play(const Reload& reload);
  void Play(const Restart& restart);
  void Play(const Outage& outage);

  // Calls `plan` on each pod that exists and matches. It plans a call if the step applies to that pod. `which` says of
  // which pods that is so, as in " on a node".
  template <typename Plan>
  void ForEachMatch(const std::string& glob, const char* which, Plan plan);
  // None if Kubernetes would refuse it, or if nothing would change.
  std::optional<Resources> SizeAfter(const ResizePods& resize, PodId pod) const;
  void CreateNext(PodGroup* group, const Submit& submit, int ordinal);
  void Delete(PodId pod);
  void FlapNode(NodeId node, Duration down);
  void RollForFlaps();

  Run& run_;
  Cluster& cluster_;
  Kubelets& kubelets_;
  Controllers& controllers_;
  std::vector<Listener> listeners_;
  std::deque<PlannedCall> calls_;
  int timers_ = 0;
  Time last_step_at_{};
  // The steps that have not begun, and the calls still to make of those that have.
  std::size_t step_parts_left_ = 0;
  std::optional<std::size_t> playing_;
  std::vector<std::string> without_effect_;
  bool call_is_timed_ = false;
  int restarts_under_way_ = 0;
  int outages_under_way_ = 0;
};

}  // namespace ykchaos
