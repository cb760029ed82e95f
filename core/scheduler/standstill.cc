// Go: none. This only makes the model faster.
#include "core/scheduler/standstill.h"

#include <algorithm>
#include <ranges>

#include "core/scheduler/gangs.h"
#include "core/scheduler/open_nodes.h"
#include "core/scheduler/queue_preemption.h"

namespace ykchaos {
namespace {

void AddKind(std::vector<Standstill::Kind>& kinds, const Standstill::Kind& kind) {
  for (Standstill::Kind& known : std::views::reverse(kinds)) {
    if (known.triggered != kind.triggered || known.shortage != kind.shortage) continue;
    if ((kind.shape == kUniqueShape || known.shape != kind.shape) && *known.size != *kind.size) continue;
    known.may_reserve = known.may_reserve || kind.may_reserve;
    return;
  }
  kinds.push_back(kind);
}

bool IsStuck(Core& core, const Standstill::Kind& kind, const Allowance& headroom) {
  const bool is_covered = headroom.Covers(*kind.size, kind.triggered);
  if (kind.shortage == Shortage::kHeadroom) return !is_covered;
  OpenNodes nodes(core, *kind.size, kind.shape);
  return is_covered && !nodes.HaveRoom() && !(kind.may_reserve && nodes.HaveCapacity());
}

// False if time alone may move it.
bool SettleAsk(Core& core, Ask& ask, const Allowance& headroom, const Allowance& user) {
  Application& app = core.AppOf(ask);
  Standstill& standstill = app.leaf->notes.standstill;
  ask.stuck_for.reset();
  if (WaitsForPlaceholder(app, ask) || !user.Covers(ask)) return true;
  if (ask.required_node) return false;
  const Standstill::Kind kind = {ask.size, core.ShapeOf(ask), ask.triggered,
                                 headroom.Covers(ask) ? Shortage::kNodeRoom : Shortage::kHeadroom, !ask.reserved_node};
  if (IsStuck(core, kind, headroom)) {
    AddKind(standstill.kinds, kind);
  } else if (kind.may_reserve && core.now <= ask.created + kReserveAge) {
    return false;
  } else {
    standstill.rests_on_books = standstill.rests_on_cache = true;
  }
  ask.stuck_for = kind.shortage;
  app.next_attempt = std::min(app.next_attempt, NextAttemptAt(core, ask));
  return true;
}

}  // namespace

void Settle(Core& core, Application& app, const Allowance& headroom) {
  Standstill& standstill = app.leaf->notes.standstill;
  if (app.backoff_until > core.now) return;
  standstill.rests_on_books = standstill.rests_on_books || core.accounts.has_limits();
  app.next_attempt = kNever;
  app.newcomers.clear();
  if (!HeldByApplicationLimits(core, app)) {
    const Allowance user(core, app);
    for (const PendingKey& key : app.pending) {
      if (!SettleAsk(core, core.asks[key.id], headroom, user)) app.newcomers.push_back(key);
    }
  }
  app.settled_in = standstill.number;
}

void SettleNewcomers(Core& core, Application& app, const Allowance& headroom) {
  const Allowance user(core, app);
  std::erase_if(app.newcomers,
                [&](const PendingKey& key) { return SettleAsk(core, core.asks[key.id], headroom, user); });
}

bool StandstillHolds(Core& core, Queue& leaf) {
  Standstill& standstill = leaf.notes.standstill;
  const Stamp now = core.stamp();
  const bool books_changed = standstill.checked.books != now.books;
  if ((standstill.rests_on_books && books_changed) ||
      (standstill.rests_on_cache && standstill.checked.cache != now.cache)) {
    EndStandstill(core, leaf);
    return true;
  }
  if (books_changed) {
    if (standstill.is_at_application_limit != IsAtApplicationLimit(leaf)) return false;
    const Allowance headroom(core, leaf);
    if (!std::ranges::all_of(standstill.kinds, [&](const auto& kind) { return IsStuck(core, kind, headroom); }))
      return false;
  }
  standstill.checked = now;
  return true;
}

void EndStandstill(const Core& core, Queue& leaf) {
  Standstill& standstill = leaf.notes.standstill;
  ++standstill.number;
  standstill.kinds.clear();
  standstill.is_at_application_limit = IsAtApplicationLimit(leaf);
  standstill.checked = core.stamp();
  standstill.rests_on_books = standstill.rests_on_cache = false;
  standstill.turns_are_stale = true;
}

}  // namespace ykchaos
