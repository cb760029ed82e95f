#include "harness/operator/check/entrances.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/draws.h"
#include "core/model/names.h"
#include "harness/sim/simulate.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

// Of the users and of the groups, only the first few are tried in every combination.
constexpr std::size_t kMostCombined = 6;

// Some names that a filter's regular expression matches.
std::vector<std::string> NamesMatching(const std::string& pattern) {
  const auto is_odd = [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '_'; };
  std::string letters(Split(pattern, '|')[0]);
  std::erase_if(letters, is_odd);
  std::string least;
  std::string most;
  RE2(pattern, RE2::Quiet).PossibleMatchRange(&least, &most, 40);
  std::ranges::replace_if(least, [](unsigned char letter) { return std::isgraph(letter) == 0; }, 'a');
  std::vector<std::string> names = {letters, least, "a" + least};
  std::erase_if(names, [&](const std::string& name) { return !IsUserName(name) || !RE2::PartialMatch(name, pattern); });
  names.resize(std::min<std::size_t>(names.size(), 1));
  return names;
}

// The users and groups that a part of a config names.
struct Named {
  static void Add(std::vector<std::string>& names, const std::string& name) {
    if (name.empty() || name == "*") return;
    for (const std::string& one : !IsUserName(name) && IsFilterRegex(name) ? NamesMatching(name) : std::vector{name}) {
      if (std::ranges::count(names, one) == 0) names.push_back(one);
    }
  }

  void AddAll(const std::vector<std::string>& more_users, const std::vector<std::string>& more_groups) {
    for (const std::string& user : more_users) Add(users, user);
    for (const std::string& group : more_groups) Add(groups, group);
  }

  void AddFilters(const std::vector<PlacementRule>& rules) {
    for (const PlacementRule& rule : rules) {
      AddAll(rule.filter.users, rule.filter.groups);
      AddFilters(rule.parent);
    }
  }

  void AddAcl(const std::string& acl) {
    const std::vector<std::string_view> fields = Split(acl, ' ');
    for (std::size_t field = 0; field < fields.size(); ++field) {
      for (const std::string_view name : Split(fields[field], ',')) Add(field == 0 ? users : groups, std::string(name));
    }
  }

  std::vector<std::string> users;
  std::vector<std::string> groups;
};

bool PassesFilters(const PlacementRule& rule, const Submitter& submitter) {
  // A provided rule is given a full path, and then its parent rule is not asked.
  const bool asks_parent = !rule.parent.empty() && Lower(rule.name) != "provided";
  return FilterAllows(rule.filter, submitter) && (!asks_parent || PassesFilters(rule.parent[0], submitter));
}

// Makes the applicant say what leads `rule` to `path`, as far as a pod has a say. Returns whether its user is fixed.
bool Steer(const PlacementRule& rule, const std::string& path, Entrance& applicant) {
  const std::string kind = Lower(rule.name);
  const std::size_t dot = path.rfind('.');
  if (dot == std::string::npos) return false;
  std::string name = path.substr(dot + 1);
  // Placement rules replace a dot in a user's or namespace's name with this text.
  RE2::GlobalReplace(&name, "_dot_", ".");
  if (kind == "provided") {
    applicant.queue = path;
    return false;
  }
  if (kind == "tag" && Lower(rule.value) == "namespace.parentqueue") {
    applicant.submitter.parent_queue = path;
    // An annotation belongs to one namespace, so each parent queue needs its own.
    if (applicant.submitter.name_space == kPlainNamespace)
      applicant.submitter.name_space += "-" + std::to_string(HashName(path) % 10000);
    return false;
  }
  if (kind == "tag" && RE2::FullMatch(name, "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"))
    applicant.submitter.name_space = name;
  if (kind == "user" && Lower(applicant.submitter.user) != name) applicant.submitter.user = name;
  const bool parent_fixes_user = !rule.parent.empty() && Steer(rule.parent[0], path.substr(0, dot), applicant);
  return kind == "user" || parent_fixes_user;
}

// How many dynamic leaves stand for all that a parent can get. Two will do, unless their template has a max: then it
// takes enough of them to use up any parent's guarantee.
std::size_t CountStandIns(const Resources& parents_guarantees, const Resources& max) {
  constexpr std::int64_t kMost = 40;
  std::int64_t count = 2;
  for (const ResourceType type : max.PositiveTypes())
    count = std::max(count, std::min(parents_guarantees[type] / max[type], kMost - 1) + 1);
  return static_cast<std::size_t>(count);
}

Resources LargestParentGuarantees(const PartitionConfig& partition) {
  Resources largest;
  ForEachQueue(partition.root, [&](const QueueSpec& queue, const std::string&) {
    if (!queue.children.empty()) largest.RaiseTo(queue.quota.guaranteed);
  });
  return largest;
}

class Applicants {
 public:
  explicit Applicants(const PartitionConfig& partition, const PartitionConfig* compared_with = nullptr)
      : rules_(partition.placement_rules),
        parents_guarantees_(LargestParentGuarantees(partition)),
        is_comparing_(compared_with != nullptr) {
    if (rules_.empty()) rules_.push_back({.name = "provided"});
    in_filters_.AddFilters(rules_);
    if (is_comparing_) in_filters_.AddFilters(compared_with->placement_rules);
    Visit(partition.root, "root");
  }

  std::vector<Entrance> all;

 private:
  void Visit(const QueueSpec& queue, const std::string& path) {
    above_.push_back(&queue);
    const bool has_limits =
        !is_comparing_ && std::ranges::any_of(above_, [](const QueueSpec* level) { return !level->limits.empty(); });
    const std::vector<Submitter> submitters = Submitters(has_limits);
    for (const PlacementRule& rule : rules_) {
      if (queue.IsLeaf()) {
        Aim(rule, path, submitters, has_limits);
      } else if (rule.create) {
        for (const std::string& name : StandInNames()) {
          Aim(rule, path + name, submitters, has_limits);
          if (!rule.parent.empty() && rule.parent[0].create)
            Aim(rule, fmt::format("{}.tenant{}", path, name), submitters, has_limits);
        }
      }
    }
    // An application that no placement rule places goes to this queue.
    if (path == "root.default") {
      for (const Submitter& submitter : submitters) all.push_back({"", submitter});
    }
    for (const QueueSpec& child : queue.children) Visit(child, path + "." + Lower(child.name));
    above_.pop_back();
  }

  std::vector<std::string> StandInNames() const {
    Resources max;
    for (const QueueSpec* level : above_) {
      if (!level->child_template.empty()) max = level->child_template.max;
    }
    std::vector<std::string> names = {".alpha", ".beta"};
    while (names.size() < CountStandIns(parents_guarantees_, max))
      names.push_back(".more" + std::to_string(100 + names.size()));
    return names;
  }

  // A stranger, which is a user whom the config does not name, comes first.
  std::vector<Submitter> Submitters(bool has_limits) {
    // Each queue gets a stranger of its own, so that two queues do not share one user's limit.
    Named named = {{has_limits ? "user" + std::to_string(++strangers_) : "nobody"}};
    for (const QueueSpec* level : above_) {
      named.AddAcl(level->submit_acl);
      named.AddAcl(level->admin_acl);
    }
    named.AddAll(in_filters_.users, in_filters_.groups);
    for (const QueueSpec* level : above_) {
      for (const Limit& limit : level->limits) named.AddAll(limit.users, limit.groups);
    }
    std::vector<Submitter> submitters;
    for (std::size_t user = 0; user < named.users.size(); ++user) {
      submitters.push_back({named.users[user], {}, kPlainNamespace});
      for (std::size_t group = 0; group < named.groups.size() && (user == 0 || std::max(user, group) < kMostCombined);
           ++group) {
        // Strangers in different groups get different user names.
        const std::string name = named.users[user] + (user == 0 && has_limits ? "g" + std::to_string(group) : "");
        submitters.push_back({name, {named.groups[group]}, kPlainNamespace});
      }
    }
    // An ACL may want one group, and a filter another.
    for (const std::string& wanted : in_filters_.groups) {
      for (const std::string& group : named.groups) {
        if (group != wanted) submitters.push_back({named.users[0], {group, wanted}, kPlainNamespace});
      }
    }
    return submitters;
  }

  bool MayUse(const PlacementRule& rule, const Submitter& submitter) const {
    return PassesFilters(rule, submitter) && std::ranges::any_of(above_, [&](const QueueSpec* level) {
             return AclAllows(level->submit_acl, submitter) || AclAllows(level->admin_acl, submitter);
           });
  }

  void Aim(const PlacementRule& rule, const std::string& path, const std::vector<Submitter>& submitters,
           bool has_limits) {
    std::size_t aimed = 0;
    for (const Submitter& submitter : submitters) {
      Entrance applicant = {"", submitter};
      const bool is_user_fixed = Steer(rule, path, applicant);
      if (!MayUse(rule, applicant.submitter)) continue;
      Submitter peer = applicant.submitter;
      peer.user += "-2";
      applicant.is_open = !is_user_fixed && MayUse(rule, peer);
      all.push_back(std::move(applicant));
      // Further users matter only to limits, or where an earlier rule may catch these.
      if (++aimed == kMostCombined && !has_limits && !is_comparing_ && &rule == rules_.data()) return;
    }
  }

  std::vector<PlacementRule> rules_;
  Resources parents_guarantees_;
  bool is_comparing_;
  Named in_filters_;
  // The queue being visited, and its ancestors.
  std::vector<const QueueSpec*> above_;
  int strangers_ = 0;
};

void PlaceAtOnce(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types,
                 std::span<Entrance> applicants) {
  Scenario scenario = {.types = types, .queues = config};
  for (std::size_t i = 0; i < applicants.size(); ++i) {
    const std::string name = std::to_string(i);
    applicants[i].leaf.clear();
    scenario.steps.push_back({0s, Submit{{name, name, applicants[i].queue, applicants[i].submitter}}});
  }
  const History history = Simulate(scenario, {}).history;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kAppPlaced)
      applicants[std::stoul(history.roster.Name(event.app))].leaf = history.roster.Name(event.queue());
  }
}

}  // namespace

std::vector<Entrance> ApplicantsToCompare(const PartitionConfig& partition, const PartitionConfig& other) {
  return Applicants(partition, &other).all;
}

void PlaceApplicants(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types,
                     std::span<Entrance> applicants) {
  constexpr std::size_t kBatch = 500;
  for (std::size_t first = 0; first < applicants.size(); first += kBatch)
    PlaceAtOnce(config, types, applicants.subspan(first, std::min(kBatch, applicants.size() - first)));
}

std::vector<Entrance> FindEntrances(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types) {
  std::vector<Entrance> applicants = Applicants(*config->DefaultPartition()).all;
  PlaceApplicants(config, types, applicants);
  PromisedQueues queues;
  queues.Write(*config->DefaultPartition());
  const Resources parents_guarantees = LargestParentGuarantees(*config->DefaultPartition());
  std::vector<Entrance> entrances;
  std::map<std::string, std::set<std::pair<std::string, std::vector<std::string>>>> entered_as;
  std::map<const PromisedQueue*, std::size_t> dynamic_children;
  for (Entrance& entrance : applicants) {
    if (entrance.leaf.empty()) continue;
    const PromisedQueue& leaf = queues.Leaf(entrance.leaf);
    if (leaf.spec == nullptr && !entered_as.contains(leaf.path) &&
        ++dynamic_children[leaf.parent] > CountStandIns(parents_guarantees, leaf.max))
      continue;
    if (!entered_as[leaf.path].emplace(entrance.submitter.user, entrance.submitter.groups).second) continue;
    for (const PromisedQueue& queue : PathOf{leaf}) {
      if (entrance.guaranteed.empty()) entrance.guaranteed = queue.guaranteed;
      entrance.max.LowerTo(queue.max);
    }
    entrances.push_back(std::move(entrance));
  }
  std::ranges::stable_sort(entrances, {}, &Entrance::leaf);
  return entrances;
}

}  // namespace ykchaos
