// A core on its own for tests, with a shim that agrees to everything and only writes down what it is told.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/scheduler/scheduler.h"

namespace ykchaos {

inline Resources Cpus(int count) { return count == 0 ? Resources() : Resources{{kVcore, count * std::int64_t{1000}}}; }

inline QueueSpec Leaf(const std::string& name, int guarantee = 0, int max = 0, Properties properties = {}) {
  QueueSpec queue = {name};
  queue.quota = {Cpus(guarantee), Cpus(max), 0, std::move(properties)};
  return queue;
}

inline PartitionConfig Tree(std::vector<QueueSpec> queues) {
  PartitionConfig config;
  config.root.submit_acl = "*";
  config.root.quota.properties = {{"preemption.delay", "1s"}};
  config.root.children = std::move(queues);
  return config;
}

class TestBench : private ResourceManager, private Predicates, private Journal {
 public:
  explicit TestBench(PartitionConfig config, FixSet fixes = {}, std::uint64_t seed = 1)
      : config_(std::move(config)), core({now, types_, fixes, Draws(seed), *this, *this, *this}, config_) {}

  void AddNode(NodeId id, int cpus) {
    core.AddNode(id, Cpus(cpus) + Resources{{kPods, 110}});
    core.SetSchedulable(id, true);
  }

  // Each queue has one application. Each ask is a second newer than the one before.
  AskId Submit(const std::string& queue, int cpus, std::int32_t priority = 0, NodeId running_on = {}) {
    const auto app = apps_.try_emplace(queue, apps_.size()).first;
    if (core.state().FindApp(app->second) == nullptr) {
      core.AddApplication({app->second, false, HashName(queue), now, &app->first, &submitter_});
    }
    const AskId id(sizes_.size());
    sizes_.push_back(Cpus(cpus) + Resources{{kPods, 1}});
    core.AddAsk({id, app->second, &sizes_.back(), Mix(id.value), now += 1s, priority, running_on});
    return id;
  }

  // Runs cycles until one changes nothing.
  void Settle(Duration after = 3s) {
    now += after;
    core.FireTimers();
    while (core.Cycle().changed) {
    }
  }

  const Ask& operator[](AskId id) const { return core.state().asks[id]; }

 private:
  void AppAccepted(AppId /*app*/) override {}
  void AppChanged(AppId /*app*/, AppState /*state*/) override {}
  void AskRejected(AskId ask) override { rejected.insert(ask); }
  void Allocated(AskId ask, NodeId node) override { placed.emplace_back(ask, node); }
  void Released(AskId ask, ReleaseType type) override {
    (type == ReleaseType::kPreempted ? victims : stopped).insert(ask);
  }
  void Unschedulable(AskId ask) override { unschedulable.insert(ask); }

  bool Suits(AskId /*ask*/, NodeId /*node*/) const override { return true; }
  std::optional<std::size_t> FitsWithout(AskId /*ask*/, NodeId /*node*/, std::span<const AskId> /*victims*/,
                                         std::size_t least) const override {
    return least;
  }

  void AppPlaced(AppId /*app*/, const std::string& queue_path, bool /*is_made_for_it*/) override {
    queues_given.push_back(queue_path);
  }
  void AppEntered(AppId /*app*/, AppState /*state*/) override {}
  void AskAdded(AskId /*ask*/) override {}
  void AskRemoved(AskId /*ask*/) override {}
  void Booked(AskId /*ask*/, NodeId /*node*/, bool /*recovered*/) override {}
  void Unbooked(AskId /*ask*/, NodeId /*node*/) override {}
  void Reserved(AskId /*ask*/, NodeId /*node*/) override {}
  void Unreserved(AskId /*ask*/, NodeId /*node*/) override {}
  void Marked(AskId /*victim*/, NodeId /*node*/, AskId /*asker*/, PreemptionKind /*kind*/) override {}
  void Triggered(AskId /*ask*/, NodeId /*node*/) override {}
  void TriggerWithdrawn(AskId /*ask*/) override {}
  void AttemptFailed(AskId /*ask*/, AttemptFailure /*why*/) override {}
  void ConfigApplied() override {}
  void Reached(Probe /*probe*/) override {}

  PartitionConfig config_;
  ResourceTypes types_;
  Submitter submitter_;
  std::map<std::string, AppId> apps_;
  std::deque<Resources> sizes_;

 public:
  Time now{};
  std::vector<std::pair<AskId, NodeId>> placed;
  std::set<AskId> victims;
  std::set<AskId> stopped;
  std::set<AskId> rejected;
  std::set<AskId> unschedulable;
  std::vector<std::string> queues_given;
  Scheduler core;
};

}  // namespace ykchaos
