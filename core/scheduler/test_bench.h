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

// For a test that runs twice: as 1.9.0 behaves, and with one fix.
inline FixSet FixIf(bool fixed, Fix fix) { return fixed ? FixSet{fix} : FixSet(); }

class TestBench : private ResourceManager, private Predicates, private Journal {
 public:
  explicit TestBench(PartitionConfig config, FixSet fixes = {}, std::uint64_t seed = 1)
      : config_{{std::move(config)}}, core({now, types_, fixes, Draws(seed), *this, *this, *this}, config_) {}

  void AddNode(NodeId id, int cpus, const Resources& more = {}) {
    core.AddNode(id, Cpus(cpus) + more + Resources{{kPods, 110}});
    core.SetSchedulable(id, true);
  }

  void Reload(PartitionConfig config) { core.Reconfigure(reloaded_.emplace_back(QueueConfig{{std::move(config)}})); }

  // Each queue has one application, which is made on first use. Call this before Submit to make it a gang.
  AppId AddApplication(const std::string& queue, std::optional<Gang> gang = {}) {
    const auto app = apps_.try_emplace(queue, apps_.size()).first;
    if (core.state().FindApp(app->second) == nullptr) {
      const Gang* kept = gang ? &gangs_.emplace_back(std::move(*gang)) : nullptr;
      core.AddApplication({app->second, false, HashName(queue), now, &app->first, &submitter_, kept});
    }
    return app->second;
  }

  // Fills in the request's identity, size and age. Each ask is a second newer than the one before.
  AskId SubmitAsk(const std::string& queue, const Resources& size, AskRequest request) {
    request.app = AddApplication(queue);
    request.id = AskId(sizes_.size());
    request.size = &sizes_.emplace_back(size + Resources{{kPods, 1}});
    request.key = Mix(request.id.value);
    request.created = now += 1s;
    core.AddAsk(request);
    return request.id;
  }

  AskId Submit(const std::string& queue, int cpus, std::int32_t priority = 0, NodeId running_on = {}) {
    return SubmitAsk(queue, Cpus(cpus), {.priority = priority, .node = running_on});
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
  void AppChanged(AppId app, AppState state) override { states[app] = state; }
  void AskRejected(AskId ask) override { rejected.insert(ask); }
  void Allocated(AskId ask, NodeId node) override { placed.emplace_back(ask, node); }
  void Released(AskId ask, ReleaseType type) override {
    (type == ReleaseType::kPreempted ? victims : stopped).insert(ask);
    releases.emplace_back(ask, type);
  }
  void Unschedulable(AskId ask) override { unschedulable.insert(ask); }

  bool NeighboursAllow(AskId /*ask*/, NodeId /*node*/, const std::function<bool(AskId)>& /*is_gone*/) const override {
    return true;
  }
  bool WouldBar(AskId /*newcomer*/, NodeId /*its_node*/, AskId /*ask*/, NodeId /*node*/,
                const std::function<bool(AskId)>& /*is_gone*/) const override {
    return false;
  }
  bool IsDrawnTo(AskId /*ask*/, AskId /*other*/) const override { return false; }
  bool IsOpenTo(AskId /*ask*/, NodeId /*node*/) const override { return true; }
  Shape ShapeOf(AskId /*ask*/) const override { return kUniqueShape; }
  std::uint64_t changes() const override { return 0; }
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
  void WaitExplained(AskId /*ask*/) override {}
  void ConfigApplied() override {}
  void Reached(Probe /*probe*/) override {}

  QueueConfig config_;
  ResourceTypes types_;
  Submitter submitter_;
  std::map<std::string, AppId> apps_;
  std::deque<Resources> sizes_;
  std::deque<Gang> gangs_;
  std::deque<QueueConfig> reloaded_;

 public:
  Time now{};
  std::vector<std::pair<AskId, NodeId>> placed;
  std::vector<std::pair<AskId, ReleaseType>> releases;
  std::map<AppId, AppState> states;
  std::set<AskId> victims;
  std::set<AskId> stopped;
  std::set<AskId> rejected;
  std::set<AskId> unschedulable;
  std::vector<std::string> queues_given;
  Scheduler core;
};

}  // namespace ykchaos
