// A run for tests, told step by step. Its books are sound unless the test tampers with them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/model/preemption.h"
#include "oracles/judge.h"

namespace ykchaos {

inline Resources Cpu(int count) { return {{kVcore, count * std::int64_t{1000}}}; }

inline PodSpec PodIn(const std::string& leaf, const std::string& name, int cpus, std::int32_t priority = 0) {
  return {.name = name,
          .app = name,
          .queue = "root." + leaf,
          .request = Cpu(cpus) + Resources{{kPods, 1}},
          .priority = priority};
}

// Two nodes of 4 CPUs, the second cordoned, and the leaves `a`, with a guarantee of 4, and `b`.
class TestRun {
 public:
  static constexpr NodeId kNode{0};
  static constexpr NodeId kCordonedNode{1};
  using Tamper = std::function<void(SchedulerBooks&)>;

  explicit TestRun(const std::function<void(QueueSpec& a, QueueSpec& b)>& edit = [](QueueSpec&, QueueSpec&) {})
      : history{Roster({}, {{"node-0", Machine()}, {"node-1", Machine()}})} {
    Reload(edit);
    Add({.kind = EventKind::kNodeAdded, .node = kNode});
    Add({.kind = EventKind::kNodeAdded, .node = kCordonedNode});
    Add({.kind = EventKind::kNodeCordoned, .node = kCordonedNode});
    Add({.kind = EventKind::kSchedulerStarted});
  }

  // Each event comes a minute after the one before, unless it is `at_once`.
  void Add(Event event, bool at_once = false) {
    event.at = now_ += at_once ? 0s : 1min;
    history.events.push_back(event);
    cluster_.Apply(event);
  }

  // The scheduler has not applied it yet.
  void Reload(const std::function<void(QueueSpec& a, QueueSpec& b)>& edit) {
    QueueConfig config = {{PartitionConfig()}};
    config.partitions[0].quota_preemption_enabled = quota_preemption_enabled;
    config.partitions[0].root.submit_acl = "*";
    std::vector<QueueSpec>& leaves = config.partitions[0].root.children;
    leaves = {QueueSpec{"a"}, QueueSpec{"b"}};
    leaves[0].quota.guaranteed = Cpu(4);
    edit(leaves[0], leaves[1]);
    history.configs.push_back(std::make_shared<const QueueConfig>(config));
    Add({.kind = EventKind::kConfigWritten, .other = static_cast<std::uint32_t>(history.configs.size() - 1)});
  }

  // In the cluster only.
  PodId Create(const PodSpec& spec) {
    const PodId pod = history.roster.MintPod(history.roster.GroupFor(spec));
    Add({.kind = EventKind::kPodCreated, .pod = pod});
    shim_.Ensure(pod);
    core_.Ensure(pod);
    return pod;
  }

  PodId Waiting(const PodSpec& spec) {
    const PodId pod = Create(spec);
    const AppId app = history.roster.AppOf(pod);
    if (apps_.try_emplace(app, spec.queue).second) {
      Add({.kind = EventKind::kAppPlaced, .app = app, .other = history.roster.InternQueue(spec.queue).value});
    }
    Add({.kind = EventKind::kAskAdded, .pod = pod});
    shim_[pod].cached = core_[pod].pending = true;
    return pod;
  }

  void Place(PodId pod, bool recovered = false) {
    Add({.kind = EventKind::kBooked, .detail = Detail(recovered), .pod = pod, .node = kNode});
    Add({.kind = EventKind::kPodBound, .pod = pod, .node = kNode});
    shim_[pod] = {.cached = true, .named_node = kNode, .assigned_node = kNode};
    core_[pod] = {.allocated_on = kNode};
  }

  PodId Running(const PodSpec& spec) {
    const PodId pod = Waiting(spec);
    Place(pod);
    Add({.kind = EventKind::kPodStarted, .pod = pod, .node = kNode});
    return pod;
  }

  PodId RunningForeign(int cpus, bool delivered) {
    PodSpec spec = PodIn("", "foreign", cpus);
    spec.foreign = true;
    const PodId pod = Create(spec);
    Add({.kind = EventKind::kPodBound, .pod = pod, .node = kNode});
    Add({.kind = EventKind::kPodStarted, .pod = pod, .node = kNode});
    if (delivered) Add({.kind = EventKind::kPodDelivered, .pod = pod});
    return pod;
  }

  // `asker` is none for quota preemption.
  void Preempt(PodId asker, const std::vector<PodId>& victims, PreemptionKind kind = PreemptionKind::kQueue) {
    for (const PodId victim : victims) {
      Add({.kind = EventKind::kMarked, .detail = Detail(kind), .pod = victim, .node = kNode, .other = asker.value},
          victim != victims[0]);
      core_[victim].marked = true;
    }
    if (!asker) return;
    Add({.kind = EventKind::kTriggered, .pod = asker, .node = kNode}, true);
    core_[asker].triggered = true;
  }

  void Remove(PodId pod) {
    Add({.kind = EventKind::kPodDeleted, .pod = pod});
    Add({.kind = EventKind::kUnbooked, .pod = pod, .node = kNode});
    shim_[pod] = {};
    core_[pod] = {};
  }

  // At rest, with the scheduler's books.
  Judgement AtRest(const Tamper& tamper = [](SchedulerBooks&) {}) const {
    SchedulerBooks books = Books();
    tamper(books);
    return Judge(history, {now_ + 1min, true, cluster_, std::move(books)});
  }
  // At rest, as when the state dump cannot be had.
  Judgement WithoutBooks() const { return Judge(history, {now_ + 1min, true, cluster_}); }
  // Before rest, so only the rules that are judged event by event.
  Judgement SoFar() const { return Judge(history, Now()); }
  Snapshot Now() const { return {now_, false, cluster_}; }

  History history;
  // The partition's flag, from the next reload on. It does nothing for a queue with no quota.preemption.delay.
  bool quota_preemption_enabled = true;

 private:
  static std::shared_ptr<const NodeSpec> Machine() {
    return std::make_shared<const NodeSpec>(NodeSpec{.capacity = Cpu(4) + Resources{{kPods, 110}}});
  }

  SchedulerBooks Books() const {
    SchedulerBooks books(shim_.size(), 2);
    books.shim_pods = shim_;
    books.core_pods = core_;
    books.queues = {{"root"}, {"root.a"}, {"root.b"}};
    for (const NodeId id : {kNode, kCordonedNode}) {
      books.shim_knows_node[id] = 1;
      books.core_nodes[id] = {
          .known = true, .schedulable = id == kNode, .capacity = Machine()->capacity, .available = Machine()->capacity};
    }
    for (const auto& [id, queue] : apps_) {
      CoreApp& app = books.apps.emplace_back(CoreApp{id, queue, AppState::kRunning});
      for (const PodId pod : core_.ids()) {
        if (history.roster.AppOf(pod) == id) Count(pod, app, books);
      }
    }
    return books;
  }

  void Count(PodId pod, CoreApp& app, SchedulerBooks& books) const {
    const PodSpec& spec = history.roster.Spec(pod);
    for (CoreQueue& queue : books.queues) {
      if (!app.queue.starts_with(queue.path)) continue;
      if (core_[pod].pending) queue.pending += spec.request;
      if (core_[pod].allocated_on) queue.allocated += spec.request;
      if (core_[pod].marked) queue.preempting += spec.request;
    }
    CoreNode& node = books.core_nodes[kNode];
    if (core_[pod].triggered) node.reservations.push_back(pod);
    if (!core_[pod].allocated_on) return;
    if (!spec.placeholder) app.allocated += spec.request;
    node.allocations.push_back(pod);
    node.allocated += spec.request;
    node.available -= spec.request;
  }

  Time now_ = -1min;
  ClusterState cluster_{2};
  IdVector<PodId, ShimPod> shim_;
  IdVector<PodId, CorePod> core_;
  std::map<AppId, std::string> apps_;
};

// The names of the rules broken, with " (environment)" after those that nobody could have kept.
inline std::set<std::string> RulesIn(const Judgement& judgement) {
  std::set<std::string> rules;
  for (const Violation& violation : judgement.violations) {
    rules.insert(std::string(kRules[violation.rule]) + (violation.environment ? " (environment)" : ""));
  }
  return rules;
}

}  // namespace ykchaos
