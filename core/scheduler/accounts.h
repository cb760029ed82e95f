// What users and groups are charged, and the limits that they are held to. YuniKorn keeps both apart from its queues
// and patches them at a reload, so they can drift away from the config and from what really runs.
// Go: core/pkg/scheduler/ugm/{group_tracker.go,manager.go,queue_tracker.go,user_tracker.go}
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/base/draws.h"
#include "core/scheduler/books.h"
#include "core/scheduler/switches/fixes.h"

namespace ykchaos {

// One user or group in one queue and all below it.
struct AccountLine {
  // It is unset until the first charge, and a refund is then lost.
  std::optional<Resources> used;
  std::set<AppId> applications;
  const Limit* limit = nullptr;
};

struct Account {
  // By queue path. The line of a queue's parent is always there too.
  std::map<std::string, AccountLine, std::less<>> lines;
  // Only a user has these: the one group that each application counts against, or "" for none.
  std::map<AppId, std::string> group_of;
};

class Accounts {
 public:
  using ByName = std::map<std::string, Account, std::less<>>;

  explicit Accounts(FixSet fixes) : fixes_(fixes) {}

  // Takes the first config, or a new one. It must outlive this.
  void Configure(const QueueSpec& root, Draw order);

  // The application's accounts, with a line for each queue on its path. The first call also chooses its group.
  struct Pair {
    Account* user;
    // Null if it counts against no group.
    Account* group;
  };
  Pair Open(const Application& app);

  void Charge(const Application& app, const Resources& amount);
  // With `is_last` the application also stops counting against `maxapplications`, and loses its group.
  void Refund(const Application& app, const Resources& amount, bool is_last);

  // Only a fix calls these two. They take all that groups were charged away, and charge one application again.
  void ForgetGroups();
  void Regroup(const Application& app);

  bool has_limits() const { return has_limits_; }
  const ByName& users() const { return users_; }
  const ByName& groups() const { return groups_; }
  // Null if the application counts against no group, or if none has been chosen yet.
  const Account* GroupOf(const Application& app) const;

 private:
  using LimitsByPath = std::map<std::string, std::span<const Limit>, std::less<>>;

  void Collect(const QueueSpec& queue, const std::string& path, LimitsByPath& limits) const;
  void SetNamedLimits(const LimitsByPath& next);
  void DropNamedLimits(const LimitsByPath& next, Draw order);
  void DropGroupLimit(const std::string& group, const std::string& path);
  void UpdateWildcards(const LimitsByPath& next);
  AccountLine& UserLine(Account& user, std::string_view path) const;
  std::string ChooseGroup(const Application& app) const;

  FixSet fixes_;
  // Those of the config in force.
  LimitsByPath limits_;
  // It stays set when a reload takes the last limit away, since an account may keep that limit.
  bool has_limits_ = false;
  ByName users_;
  ByName groups_;
};

}  // namespace ykchaos
