#include "harness/search/generate/user_tree.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "core/model/names.h"
#include "harness/sim/simulate.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostNames = 4;
constexpr std::size_t kMostEntrancesOfALeaf = 3;
constexpr std::size_t kMostDynamicSiblings = 3;

// The users and groups that a config names.
struct Named {
  void Add(std::vector<std::string>& names, std::string name) {
    // The letters of a regular expression, without its syntax, mostly match it.
    if (IsFilterRegex(name)) name = std::string(Split(name, '|')[0]);
    if (!IsUserName(name) || IsFilterRegex(name))
      std::erase_if(name,
                    [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '_'; });
    if (!name.empty() && names.size() < kMostNames && std::ranges::count(names, name) == 0) names.push_back(name);
  }

  void AddAll(const std::vector<std::string>& more_users, const std::vector<std::string>& more_groups) {
    for (const std::string& user : more_users) Add(users, user);
    for (const std::string& group : more_groups) Add(groups, group);
  }

  void AddFrom(const QueueSpec& queue) {
    for (const std::string& acl : {queue.submit_acl, queue.admin_acl}) {
      const std::vector<std::string_view> fields = Split(acl, ' ');
      Add(users, std::string(Split(fields[0], ',')[0]));
      if (fields.size() > 1) Add(groups, std::string(Split(fields[1], ',')[0]));
    }
    for (const Limit& limit : queue.limits) AddAll(limit.users, limit.groups);
  }

  void AddFrom(const PlacementRule& rule) {
    AddAll(rule.filter.users, rule.filter.groups);
    for (const PlacementRule& parent : rule.parent) AddFrom(parent);
  }

  std::vector<std::string> users;
  std::vector<std::string> groups;
};

class Applicants {
 public:
  explicit Applicants(const PartitionConfig& partition) {
    for (const PlacementRule& rule : partition.placement_rules) by_rule_.emplace_back().AddFrom(rule);
    Visit(partition.root, "root", {});
  }

  std::vector<Entrance> all;

 private:
  void Visit(const QueueSpec& queue, const std::string& path, const Named& above) {
    Named named;
    named.AddFrom(queue);
    named.AddAll(above.users, above.groups);
    if (queue.IsLeaf()) Aim(path, Lower(queue.name), named);
    for (const QueueSpec& child : queue.children) Visit(child, path + "." + Lower(child.name), named);
    if (queue.IsLeaf() || by_rule_.empty()) return;
    for (const char* name : {"alpha", "beta"}) Aim(path + "." + name, name, named);
  }

  // A rule may take the leaf's name from the queue, the namespace or the user.
  void Aim(const std::string& path, const std::string& name, const Named& on_path) {
    std::vector<Submitter> submitters = {{}};
    const auto add = [&](const Named& named) {
      for (const std::string& user : named.users) submitters.push_back({user});
      for (const std::string& group : named.groups) submitters.push_back({.groups = {group}});
      if (!named.users.empty() && !on_path.groups.empty()) submitters.push_back({named.users[0], on_path.groups});
    };
    add(on_path);
    std::ranges::for_each(by_rule_, add);
    for (const Submitter& submitter : submitters) {
      all.push_back({path, submitter});
      if (by_rule_.empty()) continue;
      all.push_back({"", submitter});
      all.push_back({"", {submitter.user, submitter.groups, name}});
      all.push_back({name, submitter});
      all.push_back({"", {submitter.user, submitter.groups, name, path.substr(0, path.rfind('.'))}});
      if (IsUserName(name)) all.push_back({"", {name, submitter.groups}});
    }
  }

  std::vector<Named> by_rule_;
};

void FindLeaves(const UserTree& tree, std::vector<Entrance>& applicants) {
  Scenario scenario = {.types = tree.types, .queues = tree.config};
  for (std::size_t i = 0; i < applicants.size(); ++i) {
    const std::string name = std::to_string(i);
    scenario.steps.push_back({0s, Submit{{name, name, applicants[i].queue, applicants[i].submitter}}});
  }
  const History history = Simulate(scenario, {}).history;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kAppPlaced)
      applicants[std::stoul(history.roster.Name(event.app))].leaf = history.roster.Name(event.queue());
  }
}

}  // namespace

UserTree MapUserTree(std::shared_ptr<const QueueConfig> config, const ResourceTypes& types) {
  UserTree tree = {std::move(config), types};
  std::vector<Entrance> applicants = Applicants(*tree.config->DefaultPartition()).all;
  FindLeaves(tree, applicants);
  PromisedQueues queues;
  queues.Write(*tree.config->DefaultPartition());
  std::map<std::string, std::set<std::pair<std::string, std::vector<std::string>>>> entered_as;
  std::map<const PromisedQueue*, std::size_t> dynamic_children;
  for (Entrance& entrance : applicants) {
    if (entrance.leaf.empty()) continue;
    const PromisedQueue& leaf = queues.Leaf(entrance.leaf);
    if (leaf.spec == nullptr && !entered_as.contains(leaf.path) &&
        ++dynamic_children[leaf.parent] > kMostDynamicSiblings)
      continue;
    auto& identities = entered_as[leaf.path];
    if (identities.size() == kMostEntrancesOfALeaf ||
        !identities.emplace(entrance.submitter.user, entrance.submitter.groups).second)
      continue;
    for (const PromisedQueue& queue : PathOf{leaf}) {
      if (entrance.guaranteed.empty()) entrance.guaranteed = queue.guaranteed;
      entrance.max.LowerTo(queue.max);
    }
    tree.entrances.push_back(std::move(entrance));
  }
  std::ranges::stable_sort(tree.entrances, {}, &Entrance::leaf);
  return tree;
}

}  // namespace ykchaos
