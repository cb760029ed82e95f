// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#include "core/scheduler/limits.h"

#include <cstdint>

#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

// What the applications of this account have claimed in the queue.
Resources ClaimedUnder(const Core& core, const Queue& queue, const Account& account) {
  Resources claimed;
  if (queue.claimed.IsZero()) return claimed;
  for (const Application* app : queue.waiting) {
    const auto user = core.accounts.users().find(app->submitter->user);
    const bool is_of_user = user != core.accounts.users().end() && &user->second == &account;
    if (is_of_user || core.accounts.GroupOf(*app) == &account) claimed += app->claimed;
  }
  for (const Queue* child : queue.children) claimed += ClaimedUnder(core, *child, account);
  return claimed;
}

// Calls `visit(account, queue, line)` for each line that limits the application.
template <typename Visit>
void ForEachLimitOn(Core& core, const Application& app, const Visit& visit) {
  const auto [user, group] = core.accounts.Open(app);
  if (!core.accounts.has_limits()) return;
  for (const Account* account :
       {Planted(Bug::kUserLimitIgnored) ? nullptr : user, Planted(Bug::kGroupLimitIgnored) ? nullptr : group}) {
    for (const Queue* queue = app.leaf; queue != nullptr && account != nullptr; queue = queue->parent) {
      const AccountLine& line = account->lines.at(queue->path);
      if (line.limit != nullptr) visit(*account, *queue, line);
    }
  }
}

}  // namespace

// Go: Manager.Headroom (manager.go)
Resources UserHeadroom(Core& core, const Application& app, bool with_claims) {
  Resources headroom;
  ForEachLimitOn(core, app, [&](const Account& account, const Queue& queue, const AccountLine& line) {
    Resources left = line.limit->max;
    if (line.used) left.SubtractOnOwnTypes(*line.used);
    if (with_claims) left.SubtractOnOwnTypes(ClaimedUnder(core, queue, account));
    headroom.LowerTo(left);
  });
  return headroom;
}

// Go: Queue.canRunApp (queue.go), Manager.CanRunApp (manager.go)
bool HeldByApplicationLimits(Core& core, const Application& app) {
  if (app.state != AppState::kAccepted || Planted(Bug::kApplicationLimitIgnored)) return false;
  bool held = false;
  ForEachLimitOn(core, app, [&](const Account&, const Queue&, const AccountLine& line) {
    const std::uint64_t most = Planted(Bug::kUserApplicationLimitIgnored) ? 0 : line.limit->max_applications;
    held = held || (most != 0 && line.applications.size() >= most && !line.applications.contains(app.id));
  });
  return held || (!app.starting && IsAtApplicationLimit(*app.leaf));
}

bool IsAtApplicationLimit(const Queue& leaf) {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    if (queue->max_applications != 0 && queue->active_applications >= queue->max_applications) return true;
  }
  return false;
}

// Go: Manager.UpdateConfig (manager.go)
void ConfigureLimits(Core& core) {
  core.accounts.Configure(core.config->root, core.draws.At("core.limits.order", core.now.count()));
  // YuniKorn chooses an application's group when it first looks at one of its asks, and mostly keeps that choice.
  if (!core.fixes.Has(Fix::kRegroupAtReload)) return;
  core.accounts.ForgetGroups();
  for (const auto& app : core.apps) {
    if (app != nullptr) core.accounts.Regroup(*app);
  }
}

// Go: Application.removeAllocationInternal (application.go)
void RefundLimits(Core& core, const Application& app, const Ask& ended) {
  if (ended.placeholder && Planted(Bug::kPlaceholderNotRefunded)) return;
  // YuniKorn goes by the application's state here, and never looks again. So an application whose last pod ends while
  // another waits keeps its place under `maxapplications`, even if that other pod is then deleted. And a gang whose
  // members have ended loses its group, which is then not refunded for the placeholders that are left.
  bool is_last = app.pending.empty() && app.real_count == 0;
  if (ended.placeholder) {
    is_last =
        app.placeholders.empty() && app.state != AppState::kResuming && (is_last || app.state == AppState::kFailing);
  }
  if (core.fixes.Has(Fix::kRefundLimitsAtEnd)) is_last = !app.HasAllocations();
  core.accounts.Refund(app, *ended.size, is_last);
}

}  // namespace ykchaos
