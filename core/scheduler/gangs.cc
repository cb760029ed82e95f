// Go: core/pkg/scheduler/objects/{application.go,queue.go}, core/pkg/scheduler/partition.go
#include "core/scheduler/gangs.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

// A marked victim is skipped, because the shim has already been told to delete it.
void ReleaseAsTimedOut(Core& core, Ask& ask) {
  if (ask.marked) return;
  ask.released = true;
  ++core.changes;
  core.shim.Released(ask.id, ReleaseType::kTimeout);
}

void Pair(Core& core, Ask& ask, Ask& placeholder) {
  YKCHAOS_CHECK(!ask.placeholder);
  YKCHAOS_CHECK(!ask.partner);
  YKCHAOS_CHECK(placeholder.placeholder);
  YKCHAOS_CHECK(!placeholder.partner);
  YKCHAOS_CHECK(placeholder.state == AskState::kBooked);
  YKCHAOS_CHECK(placeholder.task_group == ask.task_group);
  core.Note(Probe::kSwapStarted);
  RemovePending(core, ask, AskState::kSwapping);
  ask.partner = placeholder.id;
  placeholder.partner = ask.id;
  placeholder.released = true;
  core.shim.Released(placeholder.id, ReleaseType::kPlaceholderReplaced);
}

// Go: Application.tryPlaceholderAllocate (application.go)
bool TrySwapOnAnotherNode(Core& core, Ask& ask, Ask& placeholder) {
  const auto open = std::ranges::find_if(core.open_nodes, [&](const auto& entry) {
    return ask.size->FitsStrict(core.nodes[entry.second].available) && core.predicates.Fits(ask.id, entry.second);
  });
  if (open == core.open_nodes.end()) return false;
  const NodeId node = open->second;
  core.Note(Probe::kSwapOnOtherNode);
  Pair(core, ask, placeholder);
  ChargeNode(core, ask, node);
  return true;
}

// A member that goes to another node than its placeholder is charged there already.
bool StillHasRoom(const Core& core, const Ask& member, NodeId node) {
  const Resources& available = core.nodes[node].available;
  return member.size->FitsStrict(member.node ? available + *member.size : available) &&
         core.predicates.Fits(member.id, node);
}

// A gang whose placeholders never added up to its exact total is still Accepted when its first member runs, so
// YuniKorn takes it for one that has not started.
bool HasPlacedMember(const Core& core, const Application& app) {
  return app.real_count > 0 ||
         std::ranges::any_of(app.asks, [&](AskId id) { return core.asks[id].state == AskState::kSwapping; });
}

// Go: Application.timeoutPlaceholderProcessing (application.go)
void GiveUpGang(Core& core, Application& app) {
  core.Note(Probe::kGangTimedOut);
  if (app.state == AppState::kAccepted) {
    Enter(core, app, app.gang->style == GangStyle::kHard ? AppState::kFailing : AppState::kResuming);
  }
  std::vector<AskId> doomed = app.asks;
  if (core.fixes.Has(Fix::kTimeoutSparesRealAsks)) {
    std::erase_if(doomed, [&](AskId id) { return !core.asks[id].placeholder; });
    // The shim is about to fail these pods, so they must not take the room that the placeholders leave.
    for (const AskId id : app.asks) {
      Ask& ask = core.asks[id];
      if (app.state != AppState::kFailing || ask.placeholder || ask.state != AskState::kPending) continue;
      RemovePending(core, ask, AskState::kAbsent);
      Forget(core, ask);
    }
  }
  for (const AskId id : doomed) {
    if (core.asks[id].state == AskState::kBooked) ReleaseAsTimedOut(core, core.asks[id]);
    if (core.asks[id].state == AskState::kStranded) Forget(core, core.asks[id]);
  }
  for (const AskId id : doomed) {
    Ask& ask = core.asks[id];
    if (ask.state != AskState::kPending) continue;
    if (ask.task_group == kNoTaskGroup) throw Panic::kTimeoutWithPlainAsk;
    CountPlaceholder(app, ask, -1);
    RemovePending(core, ask, AskState::kAbsent);
    Forget(core, ask);
    core.shim.Released(id, ReleaseType::kTimeout);
  }
}

}  // namespace

// Go: Application.GetPlaceholderAsk (application.go)
Resources GangTotal(const AppRequest& app) { return app.gang == nullptr ? Resources() : app.gang->Total(); }

// Go: PartitionContext.AddApplication (partition.go), Queue.SupportTaskGroup (queue.go)
bool GangCanRunIn(const AppRequest& app, const Queue& leaf) {
  if (Planted(Bug::kGangSizeIgnored)) return true;
  return app.gang == nullptr || (!leaf.settings.fair_applications && GangTotal(app).FitsOpen(ConfiguredMax(leaf)));
}

// Go: Application.addPlaceholderData (application.go)
void CountPlaceholder(Application& app, const Ask& placeholder, int change) {
  if (app.gang == nullptr || placeholder.task_group == kNoTaskGroup) return;
  Unsettle(app);
  app.open_placeholders.resize(app.gang->groups.size());
  app.open_placeholders[placeholder.task_group] += change;
}

// Go: Application.canReplace (application.go)
bool WaitsForPlaceholder(const Application& app, const Ask& ask) {
  return !ask.placeholder && ask.task_group != kNoTaskGroup && !app.open_placeholders.empty() &&
         app.open_placeholders[ask.task_group] > 0;
}

bool HasMemberToSwap(const Core& core, const Application& app) {
  return !app.placeholders.empty() && std::ranges::any_of(app.pending, [&](const PendingKey& key) {
    return !core.asks[key.id].placeholder && core.asks[key.id].task_group != kNoTaskGroup;
  });
}

// Go: Application.tryPlaceholderAllocate (application.go)
bool TryStartSwap(Core& core, Application& app) {
  const std::size_t count = app.placeholders.size();
  Ask* first_ask = nullptr;
  Ask* first_placeholder = nullptr;
  for (const PendingKey& key : app.pending) {
    Ask& ask = core.asks[key.id];
    if (ask.placeholder || ask.task_group == kNoTaskGroup) continue;
    const std::uint64_t start = core.draws.At("core.placeholder.order", ask.key).Below(count);
    for (std::size_t i = 0; i < count; ++i) {
      Ask& placeholder = core.asks[app.placeholders[(start + i) % count]];
      if (placeholder.released || placeholder.marked || placeholder.task_group != ask.task_group) continue;
      if (!ask.size->FitsStrict(*placeholder.size)) {
        core.Note(Probe::kPlaceholderTooSmall);
        ReleaseAsTimedOut(core, placeholder);
      } else if (core.nodes[placeholder.node].present && core.predicates.Suits(ask.id, placeholder.node)) {
        Pair(core, ask, placeholder);
        return true;
      } else if (first_ask == nullptr) {
        first_ask = &ask;
        first_placeholder = &placeholder;
      }
    }
  }
  return first_ask != nullptr && !first_placeholder->released &&
         TrySwapOnAnotherNode(core, *first_ask, *first_placeholder);
}

// Go: PartitionContext.removeAllocation (partition.go), Application.ReplaceAllocation (application.go)
void FinishSwap(Core& core, Ask& placeholder) {
  YKCHAOS_CHECK(placeholder.placeholder);
  YKCHAOS_CHECK(placeholder.partner);
  YKCHAOS_CHECK(core.asks[placeholder.partner].partner == placeholder.id);
  Ask& ask = core.asks[std::exchange(placeholder.partner, {})];
  ask.partner = {};
  Deallocate(core, placeholder, AskState::kAbsent);
  // YuniKorn does not look whether a foreign pod has taken the room meanwhile, or another member its host port.
  const NodeId node = ask.node ? ask.node : placeholder.node;
  if (ask.state == AskState::kSwapping &&
      ((core.fixes.Has(Fix::kCheckRoomAtSwap) && !StillHasRoom(core, ask, node)) ||
       (core.fixes.Has(Fix::kCheckPredicatesAtSwap) && !core.predicates.Suits(ask.id, node)))) {
    if (ask.node) RefundNode(core, ask);
    Advance(core, core.AppOf(ask));
    AddPending(core, ask);
    return;
  }
  // If the member was deleted during the swap, YuniKorn's placeholder still points to it, and it is booked anyway.
  Allocate(core, ask, node, Arrival::kReplacement);
}

// Go: PartitionContext.removeNodeAllocations (partition.go)
void CancelSwap(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.partner);
  YKCHAOS_CHECK(core.asks[ask.partner].partner == ask.id);
  Ask& other = core.asks[std::exchange(ask.partner, {})];
  other.partner = {};
  Ask& real = ask.placeholder ? other : ask;
  if (real.node) RefundNode(core, real);
  real.node = {};
  if (real.state == AskState::kSwapping) AddPending(core, real);
}

// Go: Application.initPlaceholderTimer (application.go)
void StartPlaceholderTimer(Core& core, Application& app, bool is_first_placeholder) {
  core.Note(Probe::kLatePlaceholderPlaced, app.state == AppState::kRunning);
  if (Planted(Bug::kPlaceholderTimerNeverStarts)) return;
  const bool may_start =
      (is_first_placeholder && app.state == AppState::kAccepted) || core.fixes.Has(Fix::kTimeLatePlaceholders);
  if (!may_start || app.gang == nullptr || app.placeholders_expire_at != kNever) return;
  app.placeholders_expire_at = core.now + app.placeholder_timeout;
  core.timers.insert({app.placeholders_expire_at, Timer::Kind::kPlaceholderTimeout, app.id});
}

// Go: Application.timeoutPlaceholderProcessing (application.go)
void TimeOutPlaceholders(Core& core, Application& app) {
  YKCHAOS_CHECK(app.gang != nullptr);
  YKCHAOS_CHECK(app.placeholders_expire_at <= core.now);
  app.placeholders_expire_at = kNever;
  if (app.state == AppState::kRunning || app.state == AppState::kCompleting || app.has_started ||
      (core.fixes.Has(Fix::kTimeoutSparesRealAsks) && HasPlacedMember(core, app))) {
    ReleaseUnusedPlaceholders(core, app);
  } else {
    GiveUpGang(core, app);
  }
}

// Go: Application.timeoutPlaceholderProcessing, Application.timeoutStateTimer (application.go)
void ReleaseUnusedPlaceholders(Core& core, const Application& app) {
  for (const AskId id : app.placeholders) {
    if (core.asks[id].released || Planted(Bug::kUnusedPlaceholdersKept)) continue;
    core.Note(Probe::kUnusedPlaceholders);
    ReleaseAsTimedOut(core, core.asks[id]);
  }
}

}  // namespace ykchaos
