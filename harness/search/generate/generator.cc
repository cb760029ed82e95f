#include "harness/search/generate/generator.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "harness/search/generate/kubernetes_features.h"
#include "harness/search/generate/placement_generator.h"
#include "harness/search/generate/queue_generator.h"

namespace ykchaos {
namespace {

Duration SecondsBetween(int least, int most) { return 1s * Between(least, most); }

// Fills the cluster from some queues, sends waves to others, and disturbs them.
class ScenarioGenerator {
 public:
  Scenario Build() {
    AddNodes();
    scenario_.queues = std::make_shared<const QueueConfig>(GenerateQueues(features_, cluster_, scenario_.types));
    leaves_ = LeafPaths(*scenario_.queues);
    if (features_.foreign) AddForeignPods();
    Fill();
    SendWaves();
    if (features_.backlog) AddBacklog();
    if (features_.daemons) AddDaemon();
    if (features_.host_ports) AddHostPorts(scenario_);
    if (features_.node_affinity) AddNodeAffinity(scenario_);
    if (features_.pod_relations) AddPodRelation(scenario_);
    Disturb();
    AddFaults();
    std::ranges::stable_sort(scenario_.steps, {}, &Step::at);
    scenario_.settle = 20s;
    return std::move(scenario_);
  }

 private:
  void AddNodes() {
    if (features_.gpus) gpu_ = scenario_.types.Intern("example.com/gpu");
    for (const char* name : {"node", "spare"}) {
      const int cpus = OneOf({2, 4, 4, 6, 8});
      NodeGroup group = {{.name = name}, scenario_.nodes.empty() ? Between(1, 3) : 1};
      group.node.capacity +=
          {{kVcore, cpus * kCpu}, {kMemory, (features_.scarce_memory ? cpus + Between(0, cpus) : 64) * kGibibyte}};
      if (features_.gpus) group.node.capacity.Set(gpu_, Between(1, 2));
      if (features_.selectors && !scenario_.nodes.empty()) group.node.taints = {{"reserved"}};
      for (int i = 0; i < group.count; ++i) {
        cluster_ += group.node.capacity;
        nodes_.push_back(group.NodeName(i));
      }
      scenario_.nodes.push_back(group);
      if (!Percent(features_.selectors ? 70 : 20)) break;
    }
  }

  PodSpec Pod(const std::string& name, int most_cpus) {
    PodSpec pod = {.name = name, .app = name};
    pod.request.Set(kVcore, Percent(8) ? kCpu / 2 : Between(1, most_cpus) * kCpu);
    pod.request.Set(kMemory, (features_.scarce_memory ? Between(1, 3) : 1) * kGibibyte);
    if (features_.gpus && Percent(35)) pod.request.Set(gpu_, 1);
    if (features_.priorities) pod.priority = OneOf({0, 0, 100, 200});
    if (features_.opt_outs) pod.preemptible = Percent(55);
    if (features_.grace && Percent(50)) pod.grace = SecondsBetween(2, 6);
    if (features_.durations && Percent(40)) pod.duration = SecondsBetween(3, 20);
    pod.recreate = features_.recreation && Percent(60);
    if (features_.selectors && Percent(40)) pod.tolerations = {{"reserved"}};
    if (features_.limits) pod.submitter = {OneOf({"ann", "bob"}), {"staff"}};
    return pod;
  }

  void AddSubmit(Time at, PodSpec pod, int count) {
    if (features_.selectors && pod.node.empty() && Percent(20)) pod.node = OneOf(nodes_);
    if (features_.placement && !pod.foreign) VaryApplicant(pod);
    groups_.push_back(pod.name + "-*");
    scenario_.steps.push_back({at, Submit{std::move(pod), count}});
  }

  void MakeGang(PodSpec& pod, int count) {
    pod.task_group = "g";
    pod.gang = {{{"g", Percent(75) ? count : Between(1, count + 1), pod.request}},
                OneOf({10s, 10s, 600s}),
                OneOf({GangStyle::kSoft, GangStyle::kHard})};
  }

  void AddForeignPods() {
    PodSpec pod = Pod("other", 2);
    pod.foreign = true;
    pod.node = OneOf(nodes_);
    // Two choices among the arguments of one call would be made in an order that depends on the compiler.
    const Time at = Percent(80) ? 0s : SecondsBetween(1, 15);
    AddSubmit(at, std::move(pod), Between(1, 2));
  }

  void Fill() {
    const int groups = Between(1, 3);
    const std::int64_t share = cluster_[kVcore] * Between(85, 115) / 100 / groups;
    for (int i = 0; i < groups; ++i, now_ += 4s) {
      PodSpec pod = Pod("fill" + std::to_string(i), OneOf({1, 2, 3}));
      if (Percent(80)) pod.priority = 0;
      pod.queue = Percent(80) ? leaves_[0] : OneOf(leaves_);
      const int count =
          static_cast<int>(std::clamp<std::int64_t>((share + pod.request[kVcore] / 2) / pod.request[kVcore], 1, 12));
      if (features_.gangs && Percent(25)) MakeGang(pod, count);
      AddSubmit(now_, std::move(pod), count);
    }
  }

  void SendWaves() {
    first_wave_ = now_ += 3s;
    const int waves = Between(1, 3);
    for (int i = 0; i < waves; ++i, now_ += SecondsBetween(0, 5)) {
      PodSpec pod = Pod("wave" + std::to_string(i), OneOf({1, 2, 2, 3, 4}));
      pod.queue = Percent(92) ? OneOf(std::span(leaves_).subspan(1)) : leaves_[0];
      if (Percent(85)) pod.request.LowerTo({{kVcore, scenario_.nodes[0].node.capacity[kVcore]}});
      pod.may_preempt = !features_.opt_outs || Percent(90);
      const int count = Between(1, 4);
      if (features_.gangs && Percent(60)) {
        MakeGang(pod, count);
      } else if (i > 0 && Percent(12)) {
        pod.app = "wave0";
      }
      AddSubmit(now_, std::move(pod), count);
    }
  }

  // Small pods that may not preempt queue up, in one application, one leaf or several leaves. Then room comes for some.
  void AddBacklog() {
    const std::string usual_leaf = OneOf(leaves_);
    const int groups = Between(2, 3);
    for (int i = 0; i < groups; ++i, now_ += 2s) {
      PodSpec pod = Pod("queued" + std::to_string(i), 1);
      pod.may_preempt = false;
      pod.queue = Percent(55) ? usual_leaf : OneOf(leaves_);
      if (i > 0 && Percent(15)) pod.app = "queued0";
      AddSubmit(now_, std::move(pod), Between(2, 3));
    }
    now_ += 3s;
    if (Percent(60)) {
      scenario_.steps.push_back({now_, ChangePods{ChangePods::How::kDelete, Percent(50) ? "fill0-0" : "fill0-*"}});
    } else {
      scenario_.steps.push_back(
          {now_, ykchaos::AddNodes{{{.name = "more", .capacity = scenario_.nodes[0].node.capacity}}}});
    }
  }

  void AddDaemon() {
    PodSpec pod = Pod("daemon", 3);
    pod.daemon = true;
    pod.node = OneOf(nodes_);
    pod.queue = OneOf(leaves_);
    pod.priority = OneOf({0, 1000, 1000});
    pod.tolerations = {{"reserved"}};
    AddSubmit(AroundTheWaves(), std::move(pod), 1);
  }

  Time AroundTheWaves() const {
    return first_wave_ + SecondsBetween(-2, static_cast<int>((now_ - first_wave_) / 1s) + 10);
  }

  template <typename Action>
  void AddStep(Action action) {
    scenario_.steps.push_back({AroundTheWaves(), std::move(action)});
  }

  void Disturb() {
    if (features_.deletes) AddStep(ChangePods{ChangePods::How::kDelete, Percent(15) ? "tg-*" : OneOf(groups_)});
    if (features_.updates) AddStep(ChangePods{ChangePods::How::kUpdate, "*"});
    if (features_.resizes) AddStep(AnyResize(ScenarioChoices(scenario_, nullptr)));
    if (features_.pod_failures) AddStep(ChangePods{ChangePods::How::kFail, OneOf(groups_)});
    if (features_.lingering) scenario_.steps.push_back({first_wave_ + OneOf({0s, 0s, 3s}), Linger{"*", AnyWhile()}});
    if (features_.node_edits) AddStep(AnyNodeEdit(scenario_));
    if (features_.reloads) {
      AddStep(Reload{
          std::make_shared<const QueueConfig>(EditQueues(*scenario_.queues, features_, cluster_, scenario_.types))});
    }
    if (features_.restarts) AddStep(Restart{OneOf({1s, 1s, 12s})});
    if (features_.flaps) AddStep(Flap{OneOf(nodes_), OneOf({1s, 1s, 8s, 40s})});
    if (features_.outages) AddStep(Outage{SecondsBetween(1, 6)});
    if (!features_.node_changes) return;
    if (Percent(30)) {
      AddStep(ykchaos::AddNodes{{{.name = "new", .capacity = scenario_.nodes[0].node.capacity}}});
    } else {
      using enum ChangeNode::How;
      AddStep(ChangeNode{OneOf({kCordon, kDrain, kRemove}), OneOf(nodes_)});
    }
  }

  void AddCallFault(FailPoint point) {
    FaultSpec fault = {.point = point, .times = Between(1, 2)};
    if (point == FailPoint::kBind) fault.objects = Percent(70) ? "wave*" : "*";
    fault.effect = OneOf({Effect::kError, Effect::kError, Effect::kError, Effect::kLostReply, Effect::kDelay});
    if (fault.effect == Effect::kDelay || Percent(15)) fault.delay = SecondsBetween(1, 5);
    if (fault.effect == Effect::kError) fault.status = OneOf({500, 500, 500, 404, 409, 429});
    if (fault.status == 429) fault.retry_after = 1s;
    scenario_.faults.push_back(fault);
  }

  void AddFaults() {
    if (features_.call_faults) {
      AddCallFault(OneOf({FailPoint::kBind, FailPoint::kDelete}));
      if (features_.gangs && Percent(40)) AddCallFault(FailPoint::kCreate);
    }
    if (features_.watch_faults) {
      const bool on_nodes = (features_.flaps || features_.node_changes) && Percent(50);
      scenario_.faults.push_back({.point = on_nodes ? FailPoint::kNodeWatch : FailPoint::kPodWatch,
                                  .effect = OneOf({Effect::kError, Effect::kDelay}),
                                  .delay = SecondsBetween(1, 5),
                                  .times = 1,
                                  .from = on_nodes ? 0s : first_wave_ + SecondsBetween(0, 3)});
    }
  }

  const Features features_;
  Scenario scenario_;
  ResourceType gpu_ = 0;
  Resources cluster_;
  std::vector<std::string> nodes_;
  std::vector<std::string> leaves_;
  // A glob for each submit.
  std::vector<std::string> groups_;
  Time now_ = 0s;
  Time first_wave_ = 0s;
};

}  // namespace

Scenario GenerateInside() { return ScenarioGenerator().Build(); }

Scenario GenerateScenario(std::uint64_t seed) {
  Scenario scenario;
  Generate(seed, [&] { scenario = GenerateInside(); });
  scenario.name = "generated-" + std::to_string(seed);
  scenario.seed = seed;
  return scenario;
}

}  // namespace ykchaos
