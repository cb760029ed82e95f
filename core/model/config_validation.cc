#include "core/model/config_validation.h"

#include <cstdint>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/model/names.h"
#include "core/model/quantity.h"

namespace ykchaos {
namespace {

// The limits that a queue's ancestors set, by user or group name.
using InheritedLimits = std::map<std::string, Limit>;

// Users and groups obey the same rules.
struct Principals {
  std::string_view noun;
  std::vector<std::string> Limit::* names;
  bool (*is_valid)(std::string_view);
  bool wildcard_needs_company;
};
constexpr Principals kUsers = {"user", &Limit::users, &IsUserName, false};
constexpr Principals kGroups = {"group", &Limit::groups, &IsGroupName, true};

// The queue that a chain of rules names before its first rule that is not `fixed`.
struct FixedPath {
  std::string path;
  bool dynamic_tail = false;
};

class Validator {
 public:
  Validator(const ResourceTypes& types, const std::string& file) : types_(types), file_(file) {}

  void CheckConfig(const QueueConfig& config) const {
    std::set<std::string> names;
    for (const PartitionConfig& partition : config.partitions) {
      if (!names.insert(Lower(partition.name)).second) {
        Fail(partition.line, "there are two partitions named '{}'", partition.name);
      }
      // The reader refuses this in a file, at its own line. A config that was made by an edit comes only here.
      if (!partition.root.quota.max.empty() || !partition.root.quota.guaranteed.empty())
        Fail(partition.root.line, "the root queue may not have resources");
      CheckQueue(partition.root);
      CheckResources(partition.root, {});
      CheckLimits(partition.root, kUsers, {});
      CheckLimits(partition.root, kGroups, {});
      for (const PlacementRule& rule : partition.placement_rules) {
        CheckRule(rule);
        CheckFixedPath(rule, partition.root);
      }
    }
  }

 private:
  template <typename... Args>
  [[noreturn]] void Fail(int line, fmt::format_string<Args...> cause, Args&&... args) const {
    throw InputError({file_, line}, fmt::format(cause, std::forward<Args>(args)...));
  }

  void RequireWithin(int line, const Resources& amount, const std::string& what, const Resources& limit,
                     std::string_view limit_name) const {
    for (const ResourceType type : amount.types() & limit.types()) {
      if (amount[type] <= limit[type]) continue;
      Fail(line, "{} ({} {}) is above {} ({})", what, types_.Name(type), FormatQuantity(amount[type], type), limit_name,
           FormatQuantity(limit[type], type));
    }
  }

  void CheckAcl(const QueueSpec& queue, const std::string& acl) const {
    std::istringstream fields(acl);
    std::string field;
    if (fields >> field >> field >> field) {
      Fail(queue.line, "the ACL '{}' of queue '{}' has more than two fields; write 'user1,user2 group1,group2'", acl,
           queue.name);
    }
  }

  void CheckQueue(const QueueSpec& queue) const {
    CheckAcl(queue, queue.admin_acl);
    CheckAcl(queue, queue.submit_acl);
    for (const Limit& limit : queue.limits) CheckLimitAmounts(queue, limit);

    std::set<std::string> names;
    for (const QueueSpec& child : queue.children) {
      if (!IsQueueName(child.name)) {
        Fail(child.line, "the queue name '{:.80}' must be 1 to 64 letters, digits or _:#/@-", child.name);
      }
      if (!names.insert(Lower(child.name)).second) {
        Fail(child.line, "queue '{}' has two children named '{}' (case is ignored)", queue.name, child.name);
      }
      const std::uint64_t most = queue.quota.max_applications;
      if (most != 0 && (child.quota.max_applications == 0 || child.quota.max_applications > most)) {
        Fail(child.line, "queue '{}' needs a maxapplications from 1 to its parent's {}", child.name, most);
      }
      CheckQueue(child);
    }
  }

  // Returns what the queue claims of its parent's guarantee.
  Resources CheckResources(const QueueSpec& queue, const Resources& ancestors_max) const {
    const QueueQuota& quota = queue.quota;
    const std::string of_queue = fmt::format(" of queue '{}'", queue.name);
    RequireWithin(queue.line, quota.guaranteed, "the guarantee" + of_queue, quota.max, "its max");
    RequireWithin(queue.line, quota.max, "the max" + of_queue, ancestors_max, "an ancestor's max");

    Resources max = quota.max;
    max.LowerTo(ancestors_max);
    Resources claimed;
    for (const QueueSpec& child : queue.children) claimed += CheckResources(child, max);
    const std::string sum = "the sum of the guarantees of the children" + of_queue;
    RequireWithin(queue.line, claimed, sum, quota.guaranteed, "its own guarantee");
    RequireWithin(queue.line, claimed, sum, max, "its max");
    return quota.guaranteed.IsZero() ? claimed : quota.guaranteed;
  }

  void CheckLimitAmounts(const QueueSpec& queue, const Limit& limit) const {
    if (limit.users.empty() && limit.groups.empty()) Fail(limit.line, "a limit needs users or groups");
    if (!limit.max.empty() && limit.max.IsZero()) Fail(limit.line, "a limit's maxresources must be above zero");
    if (limit.max.empty() && limit.max_applications == 0) {
      Fail(limit.line, "a limit needs maxresources or maxapplications");
    }
    if (queue.quota.max_applications != 0 && limit.max_applications > queue.quota.max_applications) {
      Fail(limit.line, "the limit's maxapplications is above the {} of queue '{}'", queue.quota.max_applications,
           queue.name);
    }
    RequireWithin(limit.line, limit.max, "the limit", queue.quota.max, "its queue's max");
  }

  void CheckLimits(const QueueSpec& queue, const Principals& kind, const InheritedLimits& above) const {
    InheritedLimits below = above;
    std::set<std::string> seen;
    for (const Limit& limit : queue.limits) {
      for (const std::string& name : limit.*kind.names) {
        if (name != "*" && !kind.is_valid(name)) Fail(limit.line, "'{}' is not a valid {} name", name, kind.noun);
        if (seen.contains(name)) Fail(limit.line, "{} '{}' has two limits in queue '{}'", kind.noun, name, queue.name);
        if (seen.contains("*")) Fail(limit.line, "{} '{}' comes after '*', which must be last", kind.noun, name);
        seen.insert(name);
        below[name] = Narrowed(limit, name, above);
      }
      if (kind.wildcard_needs_company && seen.size() == 1 && seen.contains("*")) {
        Fail(limit.line, "a limit for group '*' needs a limit for a named group before it");
      }
    }
    for (const QueueSpec& child : queue.children) CheckLimits(child, kind, below);
  }

  // Checks `limit` against the ancestors' one for the same name, and returns what the descendants must respect.
  Limit Narrowed(Limit limit, const std::string& name, const InheritedLimits& above) const {
    const auto outer = above.find(above.contains(name) ? name : "*");
    if (outer == above.end()) return limit;
    RequireWithin(limit.line, limit.max, fmt::format("the limit of '{}'", name), outer->second.max,
                  "its limit in an ancestor");
    const std::uint64_t most = outer->second.max_applications;
    if (most != 0 && (limit.max_applications == 0 || limit.max_applications > most)) {
      Fail(limit.line, "'{}' needs a maxapplications from 1 to the {} that an ancestor allows", name, most);
    }
    if (outer->first == name) limit.max.LowerTo(outer->second.max);
    return limit;
  }

  void CheckRule(const PlacementRule& rule) const {
    if (!IsRuleName(rule.name)) Fail(rule.line, "'{}' is not a valid rule name", rule.name);
    const std::string type = Lower(rule.filter.type);
    if (!type.empty() && type != "allow" && type != "deny") {
      Fail(rule.line, "a filter's type is allow or deny, not '{}'", rule.filter.type);
    }
    CheckFilterList(rule, rule.filter.users, kUsers);
    CheckFilterList(rule, rule.filter.groups, kGroups);
    for (const PlacementRule& parent : rule.parent) CheckRule(parent);
  }

  void CheckFilterList(const PlacementRule& rule, const std::vector<std::string>& list, const Principals& kind) const {
    if (list.size() == 1 && !kind.is_valid(list[0]) && !IsFilterRegex(list[0])) {
      Fail(rule.line, "the filter entry '{}' is neither a {} name nor a regular expression", list[0], kind.noun);
    }
  }

  FixedPath FixedPathOf(const PlacementRule& rule) const {
    FixedPath fixed = rule.parent.empty() ? FixedPath() : FixedPathOf(rule.parent[0]);
    if (fixed.dynamic_tail || rule.name != "fixed") return {fixed.path, true};
    if (!rule.value.starts_with("root")) return {(fixed.path.empty() ? "root" : fixed.path) + "." + rule.value};
    if (!fixed.path.empty()) Fail(rule.line, "'{}' is a full path, so its rule cannot have a parent", rule.value);
    return {rule.value};
  }

  // Like YuniKorn, this matches configured names by case and reads `parent: true` alone as a queue's kind.
  void CheckFixedPath(const PlacementRule& rule, const QueueSpec& root) const {
    const FixedPath fixed = FixedPathOf(rule);
    if (fixed.path.empty()) return;
    const std::string path = Lower(fixed.path);
    const QueueSpec* queue = nullptr;
    for (const std::string_view name : Split(path, '.')) {
      if (queue != nullptr && queue->IsLeaf()) {
        Fail(rule.line, "the rule names {}, which would be below the leaf '{}'", fixed.path, queue->name);
      }
      queue = queue == nullptr ? &root : queue->FindChild(name);
      if (queue != nullptr && queue->name == name) continue;
      if (!rule.create) Fail(rule.line, "the rule names {}, which does not exist, without create: true", fixed.path);
      return;
    }
    if (queue->parent != fixed.dynamic_tail) {
      Fail(rule.line, "the rule needs {} to be {}", fixed.path, fixed.dynamic_tail ? "parent: true" : "a leaf");
    }
  }

  const ResourceTypes& types_;
  const std::string& file_;
};

}  // namespace

void ValidateQueueConfig(const QueueConfig& config, const ResourceTypes& types, const std::string& file) {
  Validator(types, file).CheckConfig(config);
}

bool IsValidQueueConfig(const QueueConfig& config, const ResourceTypes& types) {
  try {
    ValidateQueueConfig(config, types, "");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace ykchaos
