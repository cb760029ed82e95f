#include "harness/search/generate/themed_scenarios.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/generate/choices.h"
#include "harness/search/generate/config_mutations.h"
#include "harness/search/generate/queue_generator.h"

namespace ykchaos {
namespace {

Resources SomeCpus(int least, int most) { return {{kVcore, Between(least, most) * kCpu}}; }

Submitter AnySubmitter() {
  return {OneOf({"ann", "bob", "cy.d"}), OneOf<std::vector<std::string>>({{"staff"}, {"ops"}, {"ops", "staff"}})};
}

// The leaves are a, b and c. The first two may share the parent p.
class ThemeWriter {
 public:
  ThemeWriter() {
    QueueSpec& root = partition_.root;
    root.submit_acl = "*";
    root.quota.properties = {{"preemption.delay", "1s"}};
    root.children = {{.name = "a"}, {.name = "b"}};
    if (Percent(50)) root.children = {{.name = "p", .children = root.children}};
    root.children.push_back({.name = "c"});
    leaves_ = LeafPaths({{partition_}});
  }

  Scenario Write(std::uint64_t theme) {
    constexpr std::array kThemes = {&ThemeWriter::CompeteForRoom, &ThemeWriter::ChooseAmongNodes,
                                    &ThemeWriter::Place,          &ThemeWriter::MeetLimits,
                                    &ThemeWriter::GatherGang,     &ThemeWriter::LowerQuota,
                                    &ThemeWriter::SendDaemon,     &ThemeWriter::OfferManyVictims};
    (this->*kThemes[theme % kThemes.size()])();
    if (scenario_.queues == nullptr) WriteConfig();
    if (Percent(15)) scenario_.steps.push_back({1s * Between(3, 16), Restart()});
    return std::move(scenario_);
  }

 private:
  // The first time as the scenario's own config, and then as a reload.
  void WriteConfig(Time at = 0s) {
    auto config = std::make_shared<const QueueConfig>(QueueConfig{{partition_}});
    if (scenario_.queues == nullptr) {
      scenario_.queues = std::move(config);
    } else {
      scenario_.steps.push_back({at, Reload{std::move(config)}});
    }
  }

  template <typename Edit>
  void EditQueuesBelowRoot(const Edit& edit) {
    ForEachQueue(partition_.root, [&](QueueSpec& queue, const std::string& path) {
      if (path != "root") edit(queue, path);
    });
  }

  void AddNodeGroup(const char* name, int count, int cpus) {
    NodeGroup& group = scenario_.nodes.emplace_back(NodeGroup{{.name = name}, count});
    group.node.capacity += {{kVcore, cpus * kCpu}, {kMemory, OneOf({2, 2, 8}) * kGibibyte * cpus}};
  }

  // The reference lasts until the next step is added.
  Submit& AddJob(Time at, const std::string& queue, int count, int cpus = 1) {
    const std::string name = "job" + std::to_string(scenario_.steps.size());
    Submit submit = {{.name = name, .app = name, .queue = queue}, count};
    submit.pod.request.Set(kVcore, cpus * kCpu);
    if (with_memory_) submit.pod.request.Set(kMemory, Between(1, 2) * kGibibyte);
    return std::get<Submit>(scenario_.steps.emplace_back(Step{at, std::move(submit)}).action);
  }

  // Pods that differ in all that the order of victims goes by.
  void FillWithMixedPods(int cpus, const std::vector<std::string>& queues) {
    for (Time at = 0s; cpus > 0 && at < 5s; at += 1s) {
      const int size = cpus > 1 && Percent(25) ? 2 : 1;
      const int count = at == 4s ? cpus / size : Between(1, std::min(cpus / size, 3));
      // Only the first pod of an application is its originator, so some pods join the last one.
      const bool joins = at > 0s && Percent(50);
      const PodSpec last = joins ? std::get<Submit>(scenario_.steps.back().action).pod : PodSpec();
      PodSpec& pod = AddJob(at, joins ? last.queue : OneOf(queues), count, size).pod;
      if (joins) pod.app = last.app;
      pod.priority = OneOf({0, 0, 0, 10, 200});
      pod.preemptible = Percent(80);
      if (Percent(15)) pod.grace = 3s;
      cpus -= count * size;
    }
  }

  // Several applications wait, and room comes for only some of them, so the order of queues and applications shows.
  void CompeteForRoom() {
    const int cpus = Between(2, 6);
    AddNodeGroup("node", 1, cpus);
    partition_.preemption_enabled = false;
    EditQueuesBelowRoot([&](QueueSpec& queue, const std::string& /*path*/) {
      Properties& properties = queue.quota.properties;
      if (queue.IsLeaf() && Percent(50)) queue.quota.guaranteed = SomeCpus(1, 4);
      if (queue.IsLeaf() && Percent(20)) queue.quota.max = SomeCpus(4, 8);
      if (Percent(45)) properties["application.sort.policy"] = "fair";
      if (Percent(35)) properties["application.sort.priority"] = "disabled";
      if (Percent(20)) properties["priority.offset"] = OneOf({"-100", "50", "100"});
      if (Percent(15)) properties["priority.policy"] = "fence";
      // A value that cannot be read means the default.
      if (Percent(8))
        properties[OneOf({"application.sort.policy", "application.sort.priority", "priority.offset", "priority.policy",
                          "preemption.policy", "preemption.delay"})] = "odd";
    });
    if (Percent(20)) partition_.root.quota.properties["application.sort.priority"] = "disabled";
    AddJob(0s, OneOf(leaves_), cpus).pod.duration = OneOf({12s, 600s});
    const bool in_one_leaf = Percent(40);
    for (int left = Between(2, 4); left > 0; --left) {
      const std::string queue = in_one_leaf ? leaves_[0] : OneOf(leaves_);
      PodSpec& pod = AddJob(8s - 1s * left, queue, Between(1, 4)).pod;
      pod.priority = OneOf({0, 0, 100, 200});
      if (Percent(20)) pod.app = "shared";
    }
    std::optional<Duration>& blocked_for = std::get<Submit>(scenario_.steps[0].action).pod.duration;
    if (blocked_for == 12s) return;
    blocked_for.reset();
    scenario_.steps.push_back({12s, AddNodes{{{.name = "new", .capacity = scenario_.nodes[0].node.capacity}}}});
  }

  void ChooseAmongNodes() {
    with_memory_ = true;
    for (const char* name : {"small", "medium", "large"}) AddNodeGroup(name, 1, 3 + 2 * Between(0, 3));
    if (Percent(50)) partition_.node_sort_type = "binpacking";
    if (Percent(40)) partition_.node_sort_weights = {{"vcore", OneOf({0.5, 4.0})}, {"memory", 1.0}};
    for (const char* node : {"small-0", "large-0"}) {
      PodSpec& pod = AddJob(0s, leaves_[0], Between(1, 2)).pod;
      pod.node = node;
      pod.foreign = Percent(30);
      if (pod.foreign) pod.queue.clear();
    }
    for (int job = Between(1, 4); job > 0; --job) {
      const int cpus = Between(1, 3);
      PodSpec& pod = AddJob(17s - 3s * job, leaves_[1], Between(1, 2), cpus).pod;
      if (Percent(25)) pod.duration = 2s;
    }
  }

  static PlacementRule AnyPlacementRule() {
    PlacementRule rule =
        OneOf<PlacementRule>({{"provided"}, {"user"}, {"tag", "namespace"}, {"fixed", "root.c"}, {"fixed", "shared"}});
    rule.create = Percent(70);
    if (!rule.value.starts_with("root.") && Percent(40))
      rule.parent = {OneOf<PlacementRule>({{"fixed", "teams"}, {"user", "", true}, {"tag", "namespace", true}})};
    if (Percent(35)) {
      rule.filter.type = OneOf({"allow", "deny"});
      WithOdds({{2, [&] { rule.filter.users = OneOf<std::vector<std::string>>({{"ann"}, {"ann", "bob"}, {"^b.*"}}); }},
                {1, [&] { rule.filter.groups = {OneOf({"staff", "ops", "^st.*"})}; }}});
    }
    return rule;
  }

  void Place() {
    AddNodeGroup("node", 1, Between(4, 8));
    QueueSpec& teams = partition_.root.children.emplace_back(QueueSpec{"teams", true});
    if (Percent(60)) teams.child_template.max = SomeCpus(1, 2);
    if (Percent(30)) teams.child_template.max_applications = 1;
    if (Percent(30)) {
      partition_.root.submit_acl = OneOf({"", "ann"});
      EditQueuesBelowRoot([](QueueSpec& queue, const std::string& /*path*/) {
        (Percent(75) ? queue.submit_acl : queue.admin_acl) = OneOf({"*", "bob", "ann,bob", " staff", "ann ops", ""});
      });
    }
    for (const Time at : {0s, 7s}) {
      if (at > 0s && Percent(70)) break;
      partition_.placement_rules.clear();
      for (int rules = Between(1, 3); rules > 0; --rules) partition_.placement_rules.push_back(AnyPlacementRule());
      WriteConfig(at);
    }
    NamespaceQuota of_sales;
    if (Percent(60)) of_sales = {SomeCpus(1, 2), Percent(50) ? SomeCpus(1, 1) : Resources(), Percent(30) ? 1U : 0U};
    for (int job = Between(2, 4); job > 0; --job) {
      const auto queue = OneOf<std::string>({leaves_[0], "root.c", "root.teams.x", "root.teams", "c", ""});
      PodSpec& pod = AddJob(13s - 3s * job, queue, Between(1, 2)).pod;
      pod.submitter = AnySubmitter();
      pod.submitter.name_space = OneOf({"default", "c", "sales"});
      if (pod.submitter.name_space == "sales") pod.submitter.quota = of_sales;
      if (Percent(25)) pod.duration = 3s;
    }
  }

  static void ChooseLimits(QueueSpec& queue) {
    queue.limits.clear();
    // A parent must allow no less than its children, and a wildcard must come after the names.
    const int least = queue.IsLeaf() ? 1 : 3;
    for (Limit limit : std::initializer_list<Limit>{
             {.users = {"ann"}}, {.groups = {"staff"}}, {.groups = {"ops"}}, {.users = {"*"}}, {.groups = {"*"}}}) {
      if (!Percent(limit.groups == std::vector<std::string>{"*"} ? 8 : 25)) continue;
      if (Percent(70)) limit.max = SomeCpus(least, least + 2);
      if (limit.max.empty() || Percent(20)) limit.max_applications = queue.IsLeaf() ? Between(1, 2) : 2;
      queue.limits.push_back(std::move(limit));
    }
    queue.quota.max_applications = queue.IsLeaf() && Percent(20) ? Between(2, 3) : 0;
  }

  void MeetLimits() {
    AddNodeGroup("node", 1, 12);
    for (const Time at : {0s, 8s}) {
      if (at > 0s && Percent(50)) break;
      ForEachQueue(partition_.root, [](QueueSpec& queue, const std::string& /*path*/) {
        if (Percent(queue.IsLeaf() ? 80 : 30)) ChooseLimits(queue);
      });
      WriteConfig(at);
    }
    const Submitter usual = AnySubmitter();
    for (int job = Between(2, 5); job > 0; --job) {
      const std::string queue = Percent(70) ? leaves_[0] : OneOf(leaves_);
      PodSpec& pod = AddJob(15s - 3s * job, queue, Between(1, 3)).pod;
      pod.submitter = Percent(50) ? usual : AnySubmitter();
      if (Percent(35)) pod.duration = 1s * Between(2, 9);
    }
  }

  // A gang of one or two task groups, for which there may or may not be room in time.
  void GatherGang() {
    const int nodes = Between(1, 3);
    AddNodeGroup("node", nodes, Between(2, 4));
    EditQueuesBelowRoot([](QueueSpec& queue, const std::string& /*path*/) {
      if (queue.name == "b" && Percent(40)) queue.quota.guaranteed = SomeCpus(2, 4);
      if (queue.name == "b" && Percent(25)) queue.quota.max = SomeCpus(4, 6);
    });
    if (PodSpec& rival = AddJob(0s, leaves_[0], Between(1, 2 * nodes)).pod; Percent(50))
      rival.duration = 1s * Between(6, 20);
    const Gang gang = {{}, OneOf({5s, 10s, 20s}), OneOf({GangStyle::kSoft, GangStyle::kHard})};
    for (const char* group : {"g", "h"}) {
      const Time at = *group == 'g' ? 4s : OneOf({4s, 9s, 14s});
      Submit& submit = AddJob(at, leaves_[1], Between(1, 3));
      PodSpec& pod = submit.pod;
      pod.app = "gang";
      pod.task_group = group;
      TaskGroup members = {group, std::max(submit.count + OneOf({0, 0, 1, -1}), 1), pod.request};
      if (Percent(20)) members.size += SomeCpus(1, 1);
      pod.gang.emplace(gang).groups = {members};
      if (Percent(35)) pod.duration = 1s * Between(3, 9);
      if (Percent(50)) break;
    }
  }

  // By so little that a queue may still be above it.
  void RaiseMaxima() {
    EditQueuesBelowRoot([](QueueSpec& queue, const std::string& /*path*/) {
      if (!queue.quota.max.empty()) queue.quota.max += SomeCpus(1, 1);
    });
    if (Percent(50)) partition_.root.quota.properties["quota.preemption.delay"] = "8s";
  }

  void LowerQuota() {
    const int cpus = Between(4, 9);
    AddNodeGroup("node", 1, cpus + 1);
    EnableQuotaPreemption(partition_);
    EditQueuesBelowRoot([&](QueueSpec& queue, const std::string& /*path*/) {
      if (queue.IsLeaf() && Percent(35)) queue.quota.guaranteed = SomeCpus(1, 2);
      if (Percent(40)) queue.quota.max = SomeCpus(cpus, cpus);
    });
    WriteConfig();
    FillWithMixedPods(cpus, {leaves_[0], leaves_[0], leaves_[1]});
    if (Percent(20)) {
      PodSpec& pod = AddJob(0s, leaves_[0], 1).pod;
      pod.daemon = true;
      pod.node = "node-0";
    }
    LowerMax(partition_, leaves_[0]);
    WriteConfig(10s);
    if (Percent(60)) return;
    WithOdds({{2, [&] { LowerMax(partition_, OneOf(leaves_)); }},
              {1, [&] { partition_.root.quota.properties["quota.preemption.delay"] = OneOf({"0s", "5s"}); }},
              {1, [&] { RaiseMaxima(); }},
              {1, [&] { partition_ = *scenario_.queues->DefaultPartition(); }}});
    WriteConfig(OneOf({11s, 16s}));
  }

  void SendDaemon() {
    const int cpus = Between(2, 7);
    AddNodeGroup("node", 1, cpus);
    AddNodeGroup("spare", 1, 2);
    FillWithMixedPods(cpus, leaves_);
    for (Submit* submit : ActionsOf<Submit>(scenario_)) submit->pod.node = "node-0";
    for (const Time at : {9s, OneOf({9s, 10s, 14s})}) {
      PodSpec& pod = AddJob(at, leaves_[2], 1, OneOf({1, 1, 2})).pod;
      pod.daemon = true;
      pod.node = "node-0";
      pod.priority = OneOf({0, 100, 1000});
      if (Percent(50)) break;
    }
  }

  void OfferManyVictims() {
    const int nodes = Between(1, 3);
    const int cpus = Between(2, 4);
    AddNodeGroup("node", nodes, cpus);
    // Under a shared max an ask preempts for headroom, though a node has room.
    const bool lacks_headroom = leaves_[0] == "root.p.a" && Percent(40);
    if (lacks_headroom) AddNodeGroup("spare", 1, 2);
    EditQueuesBelowRoot([&](QueueSpec& queue, const std::string& /*path*/) {
      if (queue.name == "b" || Percent(35)) queue.quota.guaranteed = SomeCpus(1, queue.name == "b" ? 4 : 2);
      if (queue.name == "p") queue.quota.guaranteed = Percent(50) ? SomeCpus(4, 6) : Resources();
      if (queue.name == "p" && lacks_headroom) queue.quota.max = SomeCpus(nodes * cpus, nodes * cpus);
      if (Percent(10)) queue.quota.properties["priority.offset"] = OneOf({"-100", "100"});
      if (Percent(8)) queue.quota.properties[OneOf({"priority.policy", "preemption.policy"})] = "fence";
    });
    FillWithMixedPods(nodes * cpus, {leaves_[0], leaves_[0], leaves_[lacks_headroom ? 0 : 2]});
    const int size = OneOf({1, 1, 2});
    PodSpec& asker = AddJob(9s, leaves_[1], Between(1, 3), size).pod;
    asker.priority = OneOf({0, 10, 100});
  }

  Scenario scenario_ = {.settle = 10s};
  PartitionConfig partition_;
  std::vector<std::string> leaves_;
  bool with_memory_ = Percent(30);
};

}  // namespace

std::optional<Scenario> ThemedScenario(std::uint64_t theme) {
  Scenario scenario = ThemeWriter().Write(theme);
  if (!MakeConsistent(scenario) || !HasValidConfigs(scenario, nullptr)) return std::nullopt;
  return scenario;
}

}  // namespace ykchaos
