// Plays a scenario's steps, one call after another, as a single user would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "harness/stage/cluster.h"
#include "harness/stage/kubelets.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Director {
 public:
  Director(Run& run, Cluster& cluster, Kubelets& kubelets) : run_(run), cluster_(cluster), kubelets_(kubelets) {}

  void Start();
  void Observe(const Event& event);

  // A step is under way or has its time still to come. One that waits for its cue does not count.
  bool IsBusy() const { return timers_ > 0 || !calls_.empty(); }
  // When the last step is due, of those whose time is known.
  Time last_due() const { return last_due_; }
  // The steps whose cue never came, in words.
  std::vector<std::string> UnplayedSteps() const;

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
  };

  // Keeps the director busy until then.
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

  void SetFaultDeadline();

  void Play(const Submit& submit);
  void Play(const ChangePods& change);
  void Play(const ChangeNode& change);
  void Play(const AddNodes& added);
  void Play(const Flap& flap);
  void Play(const Reload& reload);
  void Play(const Restart& restart);
  void Play(const Outage& outage);

  void CreateNext(PodGroup* group, const Submit& submit, int ordinal);
  void Delete(PodId pod);
  void FlapNode(NodeId node, Duration down);
  void RollForFlaps();

  Run& run_;
  Cluster& cluster_;
  Kubelets& kubelets_;
  std::vector<Listener> listeners_;
  std::deque<PlannedCall> calls_;
  int timers_ = 0;
  Time last_due_{};
  bool call_is_timed_ = false;
  int restarts_under_way_ = 0;
  int outages_under_way_ = 0;
};

}  // namespace ykchaos
