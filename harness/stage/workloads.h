// What makes further pods of a submit: the controllers of ReplicaSets, DaemonSets, Jobs and StatefulSets, and a Spark
// driver.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "harness/stage/cluster.h"
#include "harness/stage/run.h"

namespace ykchaos {

// The most time that the submit's Job may spend waiting to replace failed pods.
Duration LongestBackoff(const Submit& submit);

class Workloads {
 public:
  Workloads(Run& run, Cluster& cluster, Channel& calls);

  void Observe(const Event& event);
  // A Job is about to create or delete pods.
  bool IsBusy() const { return jobs_due_ > 0; }

  // These take the name of a submit that depends on others, or that others depend on. End is for good.
  void Start(std::string_view name);
  void End(std::string_view name);
  bool RunsWhole(std::string_view name) const;
  // It has had pods, has none left, and will get no more.
  bool HasFinished(std::string_view name) const;
  // Called when the answers of the last two may have changed.
  std::function<void(const Submit&)> on_change;

 private:
  struct Job {
    int failures = 0;
    int failures_since_success = 0;
    // The pods that it creates once its back-off is over.
    int owed = 0;
    bool has_started = false;
    bool has_success = false;
    bool has_failed = false;
    // It will create or delete pods at `sync_at`.
    bool is_due = false;
    Time sync_at{};
  };
  struct Workload {
    const Submit* submit;
    // Replacements are not counted.
    int created = 0;
    PodId driver;
    Job job;
    std::vector<PodId> pods;
    int creates_under_way = 0;
    bool is_over = false;
  };

  Workload& Named(std::string_view name) const { return *watchers_.at(name).front(); }

  void ObserveOwnPod(Workload& workload, const Event& event);
  void ObserveDriver(Workload& executors, const Event& event);
  bool IsLostBy(const Submit& submit, const Event& event) const;
  bool IsAbandoned(const Workload& workload) const;
  void Replace(Workload& workload, const Event& loss);
  void CreateUpTo(Workload& workload, int count);
  void Create(Workload& workload);
  void DeletePodsOf(const Workload& workload);

  void StartJob(Workload& workload);
  void CountSuccess(Workload& workload);
  void CountFailure(Workload& workload);
  void SyncJobAt(Workload& workload, Time at);

  Run& run_;
  Cluster& cluster_;
  Channel& calls_;
  // Only the submits that need any of this. It never grows, since timers point into it.
  std::vector<Workload> workloads_;
  // By a submit's name: its own workload first, and those of its executors.
  std::map<std::string_view, std::vector<Workload*>> watchers_;
  // A pod that terminates and is then deleted is lost once.
  IdVector<PodId, std::uint8_t> is_lost_;
  int jobs_due_ = 0;
};

}  // namespace ykchaos
