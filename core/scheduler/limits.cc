// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#include "core/scheduler/limits.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

std::span<const Limit> LimitsOf(const Queue& queue) {
  if (queue.IsDynamic() || queue.draining) return {};
  return queue.spec->limits;
}

// The one group that an application counts against, or "".
// Go: Manager.ensureGroup (manager.go)
std::string TrackedGroup(const Application& app) {
  if (app.kept_group) return *app.kept_group;
  for (const Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    std::string group = FirstLimitedGroup(LimitsOf(*queue), *app.submitter);
    if (!group.empty()) return group;
  }
  return "";
}

struct Usage {
  Resources allocated;
  Resources claimed;
  std::uint64_t applications = 0;
};

// Usage is summed when it is needed and is not tracked, because most configs have no limits, and a reload can change
// which limit an application counts against.
template <typename Counts>
Usage UsageUnder(const Queue& queue, const Counts& counts) {
  Usage usage;
  for (const Application* app : queue.applications) {
    if (!counts(*app)) continue;
    usage.allocated += app->allocated + app->placeholder_total;
    usage.claimed += app->claimed;
    if (app->HasAllocations()) ++usage.applications;
  }
  for (const Queue* child : queue.children) {
    const Usage below = UsageUnder(*child, counts);
    usage.allocated += below.allocated;
    usage.claimed += below.claimed;
    usage.applications += below.applications;
  }
  return usage;
}

template <typename Visit>
void ForEachLimitOn(const Application& app, const Visit& visit) {
  const std::string& user = app.submitter->user;
  const std::string group = TrackedGroup(app);
  for (const Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    if (const Limit* limit = FindUserLimit(LimitsOf(*queue), user);
        limit != nullptr && !Planted(Bug::kUserLimitIgnored)) {
      visit(*limit, UsageUnder(*queue, [&](const Application& other) { return other.submitter->user == user; }));
    }
    if (const Limit* limit = FindGroupLimit(LimitsOf(*queue), group);
        limit != nullptr && !Planted(Bug::kGroupLimitIgnored)) {
      visit(*limit, UsageUnder(*queue, [&](const Application& other) { return TrackedGroup(other) == group; }));
    }
  }
}

}  // namespace

// Go: Manager.Headroom (manager.go)
Resources UserHeadroom(const Core& core, const Application& app, bool with_claims) {
  Resources headroom;
  if (!core.has_limits) return headroom;
  ForEachLimitOn(app, [&](const Limit& limit, const Usage& usage) {
    headroom.LowerTo(
        Resources(limit.max).SubtractOnOwnTypes(with_claims ? usage.allocated + usage.claimed : usage.allocated));
  });
  return headroom;
}

// Go: Queue.canRunApp (queue.go), Manager.CanRunApp (manager.go)
bool HeldByApplicationLimits(const Core& core, const Application& app) {
  if (app.state != AppState::kAccepted || Planted(Bug::kApplicationLimitIgnored)) return false;
  for (const Queue* queue = app.leaf; queue != nullptr && !app.starting; queue = queue->parent) {
    if (queue->max_applications != 0 && queue->active_applications >= queue->max_applications) return true;
  }
  if (!core.has_limits || app.HasAllocations()) return false;
  bool held = false;
  ForEachLimitOn(app, [&](const Limit& limit, const Usage& usage) {
    held = held || (limit.max_applications != 0 && usage.applications >= limit.max_applications);
  });
  return held;
}

// Go: Manager.ensureGroupTrackerForApp (manager.go)
void KeepGroups(Core& core) {
  if (core.fixes.Has(Fix::kRegroupAtReload)) return;
  for (const auto& app : core.apps) {
    if (app != nullptr && (app->HasAllocations() || !app->pending.empty())) app->kept_group = TrackedGroup(*app);
  }
}

// Go: Manager.clearEarlierSetGroupLimits (manager.go)
void ForgetGroupsWithoutLimits(Core& core) {
  for (const auto& app : core.apps) {
    if (app == nullptr || app->kept_group.value_or("").empty()) continue;
    bool is_limited = false;
    for (const Queue* queue = app->leaf; queue != nullptr; queue = queue->parent)
      is_limited = is_limited || FindGroupLimit(LimitsOf(*queue), TrackedGroup(*app)) != nullptr;
    if (!is_limited) app->kept_group.reset();
  }
}

}  // namespace ykchaos
