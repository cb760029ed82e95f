#include "harness/search/generate/mutator.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "harness/search/generate/base_scenarios.h"
#include "harness/search/generate/config_mutations.h"
#include "harness/search/generate/kubernetes_features.h"
#include "harness/search/generate/scenario_choices.h"

namespace ykchaos {
namespace {

constexpr int kMostGeneratedPods = 45;
// A real node holds many more.
constexpr int kMostPodsOfUserSizes = 350;
constexpr std::size_t kMostGeneratedSteps = 10;
constexpr std::size_t kMostGeneratedFaults = 3;

void Resize(Resources& amounts) {
  const int halves = OneOf({1, 3, 4, 4, 6});
  for (const ResourceType type : amounts.PositiveTypes()) {
    if (type != kPods) amounts.Set(type, std::clamp<std::int64_t>(amounts[type] * halves / 2, 1, kLargestAmount));
  }
}

void JoinGang(Submit& submit) {
  PodSpec& pod = submit.pod;
  pod.task_group = Percent(85) ? "g" : "h";
  TaskGroup group = {pod.task_group, Percent(60) ? submit.count : Between(1, submit.count + 2), pod.request};
  if (Percent(10)) Resize(group.size);
  pod.gang = {{group}, OneOf({5s, 10s, 20s, 600s, 600s}), OneOf({GangStyle::kSoft, GangStyle::kHard})};
}

class Mutator {
 public:
  Mutator(Scenario& scenario, const UserTree* tree)
      : scenario_(scenario),
        choose_(scenario, tree),
        owns_queues_(tree == nullptr),
        sizes_(tree != nullptr && !tree->sizes.empty() ? &tree->sizes : nullptr) {}

  void Change() {
    const int on_queues = owns_queues_ ? 1 : 0;
    WithOdds({{16, [&] { AddSubmit(); }},
              {22, [&] { ChangeSubmit(choose_.AnySubmit()); }},
              {22, [&] { AddDisturbance(); }},
              {14, [&] { AddFault(); }},
              {6, [&] { choose_.Schedule(AnyOf(scenario_.steps)); }},
              {6, [&] { ChangeNodes(); }},
              {5, [&] { OneOf({AddHostPorts, AddNodeAffinity, AddPodRelation, AddPodRelation})(scenario_); }},
              {5, [&] { Remove(); }},
              {9 * on_queues, [&] { EditPartition(scenario_.queues, MutatePartition); }},
              {6 * on_queues, [&] { Percent(3) ? ChangePartitions() : AddReload(MutatePartition); }},
              {3 * on_queues, [&] { AddLoweredQuota(); }},
              {2 * on_queues, [&] { NestQueues(); }},
              {2 * on_queues, [&] { RankQueues(); }},
              {3, [&] { AddDisturbanceDuringCall(); }},
              {2, [&] { AddPool(); }}});
  }

 private:
  template <typename Action>
  void AddStep(Action action) {
    Step step = {.action = std::move(action)};
    choose_.Schedule(step);
    scenario_.steps.push_back(std::move(step));
  }

  void ResizePod(Resources& request) const {
    if (sizes_ == nullptr) return Resize(request);
    request = AnyOf(sizes_->pods);
  }

  void ResizeNode(Resources& capacity) const {
    if (sizes_ == nullptr) return Resize(capacity);
    capacity = AnyOf(sizes_->nodes);
  }

  void AddSubmit() {
    const PodSpec& relative = choose_.AnySubmit().pod;
    Submit submit = {{.request = relative.request}, OneOf({1, 1, 1, 2, 3})};
    PodSpec& pod = submit.pod;
    if (Percent(35)) ResizePod(pod.request);
    choose_.SendToAnyQueue(pod);
    const auto name = [&](const char* stem) { pod.name = pod.app = choose_.NewName(stem); };
    const auto join = [&] {
      name("extra");
      pod.app = relative.app;
      pod.queue = relative.queue;
      if (sizes_ == nullptr && Percent(12)) pod.request.Set(kVcore, 0);
      if (relative.gang && Percent(35)) JoinGang(submit);
    };
    WithOdds({{3, [&] { name("job"); }},
              {4, join},
              {3,
               [&] {
                 name("gang");
                 JoinGang(submit);
               }},
              {2,
               [&] {
                 name("other");
                 pod.foreign = true;
                 pod.queue.clear();
               }},
              {2, [&] {
                 name("daemon");
                 pod.daemon = true;
                 pod.priority = OneOf({0, 1000});
                 submit.count = 1;
               }}});
    if (pod.foreign || pod.daemon) pod.node = choose_.AnyNode();
    if (Percent(30)) ChangeSubmit(submit);
    AddStep(std::move(submit));
  }

  void ChangeSubmit(Submit& submit) {
    PodSpec& pod = submit.pod;
    const auto resize = [&](auto edit) {
      edit(pod.request);
      if (pod.gang) JoinGang(submit);
    };
    WithOdds({{3, [&] { submit.count = Percent(6) ? Between(8, 16) : std::max(submit.count + OneOf({-1, 1, 2}), 1); }},
              {3, [&] { resize([&](Resources& request) { ResizePod(request); }); }},
              {1, [&] { resize([&](Resources& request) { AddGpu(request); }); }},
              {7, [&] { JoinGang(submit); }},
              {3, [&] { pod.priority = OneOf({-100, 0, 50, 100, 200}); }},
              {3, [&] { pod.grace = AnyWhile(); }},
              {2, [&] { pod.duration = AnyWhile(); }},
              {3, [&] { pod.recreate = !pod.recreate; }},
              {1, [&] { pod.preemptible = !pod.preemptible; }},
              {1, [&] { pod.may_preempt = !pod.may_preempt; }},
              {1, [&] { pod.node = choose_.AnyNode(); }},
              {2, [&] { choose_.SendToAnyQueue(pod); }}});
  }

  void AddGpu(Resources& request) {
    if (!owns_queues_) return;
    const ResourceType gpu = scenario_.types.Intern("example.com/gpu");
    request.Set(gpu, 1);
    if (!scenario_.nodes[0].node.capacity.Has(gpu)) scenario_.nodes[0].node.capacity.Set(gpu, 1);
  }

  NodeGroup NewNodes(const char* stem) const {
    return {{.name = choose_.NewName(stem), .capacity = scenario_.nodes[0].node.capacity}};
  }

  void AddDisturbance() {
    const auto change_pods = [&](ChangePods::How how) { AddStep(ChangePods{how, choose_.AnyPods()}); };
    using enum ChangeNode::How;
    WithOdds({{6, [&] { change_pods(ChangePods::How::kDelete); }},
              {2, [&] { change_pods(ChangePods::How::kUpdate); }},
              {2, [&] { change_pods(ChangePods::How::kFinish); }},
              {1, [&] { change_pods(ChangePods::How::kFail); }},
              {3, [&] { AddStep(AnyResize(choose_)); }},
              {1, [&] { AddStep(Linger{choose_.AnyPods(), AnyWhile()}); }},
              {2, [&] { AddStep(AnyNodeEdit(scenario_)); }},
              {4, [&] { AddStep(Flap{choose_.AnyNode(), Percent(90) ? AnyWhile() : 70s}); }},
              {2, [&] { AddStep(ChangeNode{OneOf({kCordon, kDrain, kRemove}), choose_.AnyNode()}); }},
              {1, [&] { AddCordonForAWhile(); }},
              {2, [&] { AddStep(AddNodes{NewNodes("new")}); }},
              {4, [&] { AddStep(Restart{Percent(50) ? 1s : AnyWhile()}); }},
              {1, [&] { AddStep(Outage{AnyWhile()}); }}});
  }

  // A call is held, and something else happens before it is through.
  void AddDisturbanceDuringCall() {
    const FailPoint call = choose_.AnyCall();
    const std::size_t first_added = scenario_.steps.size();
    AddDisturbance();
    Step& step = scenario_.steps[first_added];
    step.at = 0s;
    step.after = {.call = call, .pods = "*", .delay = 1s * Between(0, 2)};
    scenario_.faults.push_back({.point = call, .effect = Effect::kDelay, .delay = 5s, .times = 1});
  }

  // New nodes that one workload selects. A gang's placeholders have a selector of their own, which may be another.
  void AddPool() {
    NodeGroup pool = NewNodes("pool");
    pool.node.labels = {{"pool", pool.node.name}};
    Submit& submit = choose_.AnySubmit();
    if (submit.pod.IsCreatedOnNode() || submit.pod.daemon) return;
    if (Percent(30)) JoinGang(submit);
    submit.pod.selector = pool.node.labels;
    if (submit.pod.gang && Percent(70)) {
      for (TaskGroup& group : submit.pod.gang->groups) group.selector = Labels();
    }
    scenario_.nodes.push_back(std::move(pool));
  }

  void AddCordonForAWhile() {
    const std::string node = choose_.AnyNode();
    const Time at = choose_.AnyTime();
    scenario_.steps.push_back({at, ChangeNode{ChangeNode::How::kCordon, node}});
    scenario_.steps.push_back({at + AnyWhile(), ChangeNode{ChangeNode::How::kUncordon, node}});
  }

  void AddFault() {
    using enum FailPoint;
    FaultSpec fault = {
        .point = Percent(65) ? choose_.AnyCall() : OneOf({kPodWatch, kPodWatch, kPodWatch, kNodeWatch, kPodStop}),
        .times = OneOf({1, 1, 1, 2, 5})};
    const FailPointInfo& point = InfoOf(fault.point);
    if (point.objects == "pods" && Percent(50)) fault.objects = choose_.AnyPods();
    fault.effect = point.takes_error && Percent(55) ? Effect::kError : Effect::kDelay;
    if (point.is_call && Percent(20)) fault.effect = Effect::kLostReply;
    if (fault.effect == Effect::kDelay || Percent(30)) fault.delay = 1s * OneOf({1, 2, 3, 5, 5, 10});
    if (point.is_call && fault.effect != Effect::kDelay) fault.status = OneOf({500, 500, 500, 404, 409, 429, 429});
    if (fault.status == 429) fault.retry_after = 1s * OneOf({1, 5});
    if (Percent(point.is_call ? 10 : 70)) fault.from = choose_.AnyTime();
    if (Percent(10)) fault.probability = 0.5;
    scenario_.faults.push_back(fault);
  }

  void ChangeNodes() {
    NodeGroup& group = AnyOf(scenario_.nodes);
    WithOdds({{6, [&] { group.count = Percent(5) ? 12 : Between(1, 3); }},
              {6, [&] { ResizeNode(group.node.capacity); }},
              {2, [&] { scenario_.nodes.push_back(NewNodes("spare")); }},
              {2, [&] { scenario_.nodes.emplace_back(NewNodes("tainted")).node.taints = {{"reserved"}}; }}});
  }

  void Remove() {
    const auto erase_any = [](auto& items) {
      items.erase(items.begin() + Between(0, static_cast<int>(items.size()) - 1));
    };
    if (!scenario_.faults.empty() && Percent(30)) {
      erase_any(scenario_.faults);
    } else {
      erase_any(scenario_.steps);
    }
  }

  void AddReload(const std::function<void(PartitionConfig&)>& edit) {
    Reload reload = {*ConfigsOf(scenario_).back()};
    EditPartition(reload.queues, edit);
    AddStep(std::move(reload));
  }

  void AddLoweredQuota() {
    for (auto* config : ConfigsOf(scenario_)) EditPartition(*config, EnableQuotaPreemption);
    const std::string queue = choose_.AnySubmit().pod.queue;
    if (!queue.empty()) AddReload([&](PartitionConfig& partition) { LowerMax(partition, queue); });
  }

  // Puts a new parent above one of root's children, or above all of them.
  void NestQueues() {
    const QueueSpec& root = scenario_.queues->DefaultPartition()->root;
    if (root.children.empty() || root.FindChild("p") != nullptr) return;
    const std::string moved = Percent(50) ? "root." + AnyOf(root.children).name + "." : "root.";
    const auto moves = [&](const std::string& path) { return (path + ".").starts_with(moved); };
    for (auto* config : ConfigsOf(scenario_)) {
      EditPartition(*config, [&](PartitionConfig& partition) {
        QueueSpec parent = {.name = "p"};
        for (QueueSpec& child : std::exchange(partition.root.children, {}))
          (moves("root." + child.name) ? parent : partition.root).children.push_back(std::move(child));
        partition.root.children.push_back(std::move(parent));
      });
    }
    for (Submit* submit : ActionsOf<Submit>(scenario_)) {
      if (moves(submit->pod.queue)) submit->pod.queue.insert(4, ".p");
    }
  }

  void RankQueues() {
    if (Percent(50)) NestQueues();
    const std::string queue = choose_.AnySubmit().pod.queue;
    EditPartition(*OneOf(ConfigsOf(scenario_)), [&](PartitionConfig& partition) { RankQueuesOn(partition, queue); });
  }

  // The shim uses only the default partition. A reload adds another, or drops one.
  void ChangePartitions() {
    AddReload([](PartitionConfig&) {});
    auto* config = OneOf(ConfigsOf(scenario_));
    QueueConfig edited = **config;
    edited.partitions.push_back({.name = "spare"});
    *config = std::make_shared<const QueueConfig>(std::move(edited));
  }

  Scenario& scenario_;
  ScenarioChoices choose_;
  bool owns_queues_;
  const UserSizes* sizes_;
};

}  // namespace

std::optional<Scenario> Mutate(Scenario scenario, const UserTree* tree, int changes) {
  const std::shared_ptr<const QueueConfig> known_valid = scenario.queues;
  for (int i = 0; i < changes; ++i) {
    Mutator(scenario, tree).Change();
    if (CountPods(scenario) == 0) return std::nullopt;
  }
  const bool is_too_large = CountPods(scenario) > (scenario.keeps_sizes ? kMostPodsOfUserSizes : kMostGeneratedPods) ||
                            scenario.steps.size() > kMostGeneratedSteps ||
                            scenario.faults.size() > kMostGeneratedFaults;
  if (is_too_large || !MakeConsistent(scenario) || !HasValidConfigs(scenario, known_valid.get())) return std::nullopt;
  return scenario;
}

}  // namespace ykchaos
