// Go: core/pkg/scheduler/ugm/{group_tracker.go,manager.go,queue_tracker.go,user_tracker.go}
#include "core/scheduler/accounts.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace ykchaos {
namespace {

// Empty for root.
std::string_view PathAbove(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool IsAtOrBelow(std::string_view path, std::string_view top) {
  return path.starts_with(top) && (path.size() == top.size() || path[top.size()] == '.');
}

template <typename LimitsByPath>
std::span<const Limit> LimitsAt(const LimitsByPath& limits, std::string_view path) {
  const auto found = limits.find(path);
  return found == limits.end() ? std::span<const Limit>() : found->second;
}

bool NamesUser(std::span<const Limit> limits, const std::string& user) {
  return std::ranges::any_of(limits, [&](const Limit& limit) { return std::ranges::count(limit.users, user) > 0; });
}

bool NamesAnyUser(std::span<const Limit> limits) {
  return std::ranges::any_of(limits, [](const Limit& limit) { return !limit.users.empty() && limit.users[0] != "*"; });
}

// Adds the line and those above it if they are missing. `first_limit` gives a new line its limit.
template <typename FirstLimit>
AccountLine& EnsureLine(Account& account, std::string_view path, const FirstLimit& first_limit) {
  for (std::string_view level = path; !level.empty() && !account.lines.contains(level); level = PathAbove(level))
    account.lines[std::string(level)].limit = first_limit(level);
  return account.lines.find(path)->second;
}

AccountLine& GroupLine(Account& group, std::string_view path) {
  return EnsureLine(group, path, [](std::string_view) { return nullptr; });
}

// Go: QueueTracker.increaseTrackedResource (queue_tracker.go)
void ChargeLines(Account& account, const Application& app, const Resources& amount) {
  for (const Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    AccountLine& line = account.lines.at(queue->path);
    (line.used ? *line.used : line.used.emplace()) += amount;
    line.applications.insert(app.id);
  }
}

// A line goes once it has nothing left to tell.
// Go: QueueTracker.decreaseTrackedResource (queue_tracker.go)
void RefundLines(Account& account, const Application& app, const Resources& amount, bool is_last) {
  for (const Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    const auto found = account.lines.find(queue->path);
    if (found == account.lines.end()) continue;
    AccountLine& line = found->second;
    if (line.used) *line.used -= amount;
    if (is_last) line.applications.erase(app.id);
    if (!line.applications.empty() || line.limit != nullptr || (line.used && !line.used->IsZero())) continue;
    const auto below = account.lines.upper_bound(queue->path + ".");
    if (below == account.lines.end() || !IsAtOrBelow(below->first, queue->path)) account.lines.erase(found);
  }
}

// If nothing runs there, YuniKorn drops the whole subtree with the limit. The limits that the new config sets further
// down are then lost until the next reload.
// Go: Manager.resetUserEarlierUsage (manager.go), QueueTracker.unlink (queue_tracker.go)
void DropLimit(Account& account, const std::string& path, bool keeps_subtree) {
  const auto found = account.lines.find(path);
  if (found == account.lines.end()) return;
  found->second.limit = nullptr;
  if (found->second.applications.empty() && !keeps_subtree)
    std::erase_if(account.lines, [&](const auto& line) { return IsAtOrBelow(line.first, path); });
}

}  // namespace

// Go: Manager.UpdateConfig (manager.go)
void Accounts::Configure(const QueueSpec& root, Draw order) {
  LimitsByPath next;
  Collect(root, "root", next);
  has_limits_ = has_limits_ || !next.empty();
  SetNamedLimits(next);
  DropNamedLimits(next, order);
  UpdateWildcards(next);
  limits_ = std::move(next);
  for (ByName* accounts : {&users_, &groups_})
    std::erase_if(*accounts, [](const auto& account) { return account.second.lines.empty(); });
}

// Go: Manager.internalProcessConfig (manager.go)
void Accounts::Collect(const QueueSpec& queue, const std::string& path, LimitsByPath& limits) const {
  if (!queue.limits.empty()) limits[path] = queue.limits;
  // YuniKorn files a limit under the queue's name as it is written, and looks it up in lower case.
  for (const QueueSpec& child : queue.children)
    Collect(child, path + "." + (fixes_.Has(Fix::kLimitsIgnoreCase) ? Lower(child.name) : child.name), limits);
}

// The group `*` is one account that all its members share, while the user `*` gives each user a limit of their own.
// Go: Manager.setUserLimits, Manager.setGroupLimits (manager.go)
void Accounts::SetNamedLimits(const LimitsByPath& next) {
  for (const auto& [path, limits] : next) {
    for (const Limit& limit : limits) {
      for (const std::string& user : limit.users) {
        if (user != "*") UserLine(users_[user], path).limit = &limit;
      }
      for (const std::string& group : limit.groups) GroupLine(groups_[group], path).limit = &limit;
    }
  }
}

// Go: Manager.clearEarlierSetGroupLimits, Manager.clearEarlierSetUserLimits (manager.go)
void Accounts::DropNamedLimits(const LimitsByPath& next, Draw order) {
  // YuniKorn goes through the queues in map order.
  std::vector<std::pair<std::string, std::span<const Limit>>> queues(limits_.begin(), limits_.end());
  std::ranges::sort(queues, {}, [&](const auto& queue) { return order.Then(HashName(queue.first)).bits(); });
  for (const auto& [path, limits] : queues) {
    for (const Limit& limit : limits) {
      for (const std::string& group : limit.groups) {
        if (FindGroupLimit(LimitsAt(next, path), group) == nullptr) DropGroupLimit(group, path);
      }
      for (const std::string& user : limit.users) {
        if (!NamesUser(LimitsAt(next, path), user)) DropLimit(users_[user], path, fixes_.Has(Fix::kKeepLimitsAtReload));
      }
    }
  }
}

// The applications in that queue are given a group anew when they are next looked at, and that group is not charged
// for the pods that they run already. The queues above forget the group's whole usage, also that in other queues.
// Go: Manager.resetGroupEarlierUsage (manager.go), QueueTracker.decreaseTrackedResourceUsageDownwards
//     (queue_tracker.go)
void Accounts::DropGroupLimit(const std::string& group, const std::string& path) {
  Account& account = groups_[group];
  const auto dropped = account.lines.find(path);
  if (dropped == account.lines.end()) return;
  for (const AppId app : dropped->second.applications) {
    for (auto& [name, user] : users_) user.group_of.erase(app);
  }
  for (auto& [other, line] : account.lines) {
    if (!line.applications.empty() && (IsAtOrBelow(other, path) || IsAtOrBelow(path, other)))
      line = {.limit = line.limit};
  }
  DropLimit(account, path, fixes_.Has(Fix::kKeepLimitsAtReload));
}

// Go: Manager.clearEarlierSetUserWildCardLimits, Manager.applyWildCardUserLimits (manager.go)
void Accounts::UpdateWildcards(const LimitsByPath& next) {
  LimitsByPath queues = limits_;
  queues.insert(next.begin(), next.end());
  for (const auto& [path, unused] : queues) {
    const std::span<const Limit> before = LimitsAt(limits_, path);
    const std::span<const Limit> after = LimitsAt(next, path);
    const Limit* wildcard = FindUserLimit(after, "*");
    // YuniKorn leaves a deleted wildcard in force for the users that it knows, if the queue names other users.
    const bool is_overlooked = NamesAnyUser(before) && NamesAnyUser(after) && !fixes_.Has(Fix::kKeepLimitsAtReload);
    if (wildcard == nullptr && (is_overlooked || !NamesUser(before, "*"))) continue;
    for (auto& [name, user] : users_) {
      if (!user.lines.empty() && !NamesUser(after, name)) UserLine(user, path).limit = wildcard;
    }
  }
}

// Go: newQueueTracker (queue_tracker.go)
AccountLine& Accounts::UserLine(Account& user, std::string_view path) const {
  return EnsureLine(user, path, [&](std::string_view level) { return FindUserLimit(LimitsAt(limits_, level), "*"); });
}

// Go: Manager.ensureGroup (manager.go)
std::string Accounts::ChooseGroup(const Application& app) const {
  for (const Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    std::string group = FirstLimitedGroup(LimitsAt(limits_, queue->path), *app.submitter);
    if (!group.empty()) return group;
  }
  return "";
}

// Go: Manager.getUserTracker, Manager.ensureGroupTrackerForApp (manager.go)
Accounts::Pair Accounts::Open(const Application& app) {
  Account& user = users_[app.submitter->user];
  UserLine(user, app.leaf->path);
  const auto [link, is_new] = user.group_of.try_emplace(app.id);
  if (is_new) link->second = ChooseGroup(app);
  if (link->second.empty() || (!is_new && !groups_.contains(link->second))) return {&user, nullptr};
  Account& group = groups_[link->second];
  GroupLine(group, app.leaf->path);
  return {&user, &group};
}

// Go: UserTracker.getGroupForApp (user_tracker.go)
const Account* Accounts::GroupOf(const Application& app) const {
  const auto user = users_.find(app.submitter->user);
  if (user == users_.end() || !user->second.group_of.contains(app.id)) return nullptr;
  const auto group = groups_.find(user->second.group_of.at(app.id));
  return group == groups_.end() ? nullptr : &group->second;
}

// Go: Manager.IncreaseTrackedResource (manager.go)
void Accounts::Charge(const Application& app, const Resources& amount) {
  const auto [user, group] = Open(app);
  ChargeLines(*user, app, amount);
  if (group != nullptr) ChargeLines(*group, app, amount);
}

// Go: Manager.DecreaseTrackedResource (manager.go)
void Accounts::Refund(const Application& app, const Resources& amount, bool is_last) {
  const auto user = users_.find(app.submitter->user);
  if (user == users_.end()) return;
  if (GroupOf(app) != nullptr) {
    const auto group = groups_.find(user->second.group_of.at(app.id));
    RefundLines(group->second, app, amount, is_last);
    if (group->second.lines.empty()) groups_.erase(group);
  }
  if (is_last) user->second.group_of.erase(app.id);
  RefundLines(user->second, app, amount, is_last);
  if (user->second.lines.empty()) users_.erase(user);
}

void Accounts::ForgetGroups() {
  for (auto& [name, user] : users_) user.group_of.clear();
  for (auto& [name, group] : groups_) {
    for (auto& [path, line] : group.lines) line = {.limit = line.limit};
  }
}

void Accounts::Regroup(const Application& app) {
  if (!app.HasAllocations()) return;
  if (Account* group = Open(app).group) ChargeLines(*group, app, app.allocated + app.placeholder_total);
}

}  // namespace ykchaos
