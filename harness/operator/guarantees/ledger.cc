#include "harness/operator/guarantees/ledger.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();
constexpr int kMostPeers = 1000;

std::int64_t ApplicationsLeft(std::uint64_t most, std::int64_t running) {
  return most == 0 ? kEndless : static_cast<std::int64_t>(std::min<std::uint64_t>(most, INT32_MAX)) - running;
}

}  // namespace

Submitter Holding::Who() const {
  Submitter submitter = entrance->submitter;
  if (peer > 0) submitter.user += "-" + std::to_string(peer + 1);
  return submitter;
}

std::int64_t TotalOf(const Holdings& holdings) {
  std::int64_t total = 0;
  for (const Holding& holding : holdings) total += holding.amount;
  return total;
}

Ledger::Ledger(const QueueMap& map, ResourceType type, std::int64_t cluster)
    : map_(&map), type_(type), cluster_(cluster), queues_(map.size()) {}

template <typename Visit>
void Ledger::ForEachLimit(const Holding& holding, const Visit& visit) {
  std::optional<Submitter> who;
  // An application counts against one group: the first that a limit names, from the leaf up.
  std::string group;
  for (const PromisedQueue& queue : PathOf{*holding.leaf->queue}) {
    if (queue.limits.empty()) continue;
    if (!who) who = holding.Who();
    if (group.empty()) group = FirstLimitedGroup(queue.limits, *who);
    if (const Limit* limit = FindUserLimit(queue.limits, who->user))
      visit(queue, *limit, users_[{queue.index, false, who->user}]);
    if (const Limit* limit = FindGroupLimit(queue.limits, group))
      visit(queue, *limit, users_[{queue.index, true, group}]);
  }
}

Ledger::Room Ledger::QueueRoom(const OpenLeaf& leaf) const {
  Room room = {cluster_ - Used(*map_->configured()[0])};
  for (const PromisedQueue& queue : PathOf{*leaf.queue}) {
    if (TinyType(queue.max)) return {0, &queue, Setting::Kind::kTinyMax};
    if (queue.max.Has(type_) && queue.max[type_] - Used(queue) < room.left)
      room = {queue.max[type_] - Used(queue), &queue, Setting::Kind::kMax};
  }
  return room;
}

Ledger::Room Ledger::UserRoom(const Holding& holding) {
  Room room = {kEndless};
  ForEachLimit(holding, [&](const PromisedQueue& queue, const Limit& limit, const Usage& usage) {
    const std::int64_t left = TinyType(limit.max)    ? 0
                              : limit.max.Has(type_) ? limit.max[type_] - usage.amount
                                                     : kEndless;
    if (left < room.left) room = {left, &queue, Setting::Kind::kLimit, &limit};
  });
  return room;
}

Ledger::Room Ledger::ApplicationRoom(const Holding& holding) {
  Room room = {kEndless};
  for (const PromisedQueue& queue : PathOf{*holding.leaf->queue}) {
    const std::int64_t left = ApplicationsLeft(queue.max_applications, queues_[queue.index].applications);
    if (left < room.left) room = {left, &queue, Setting::Kind::kMaxApplications};
  }
  ForEachLimit(holding, [&](const PromisedQueue& queue, const Limit& limit, const Usage& usage) {
    const std::int64_t left = ApplicationsLeft(limit.max_applications, usage.applications);
    if (left < room.left) room = {left, &queue, Setting::Kind::kLimit, &limit};
  });
  return room;
}

void Ledger::Charge(const Holding& holding, Usage added) {
  const auto add = [&](Usage& usage) {
    usage.amount += added.amount;
    usage.applications += added.applications;
  };
  for (const PromisedQueue& queue : PathOf{*holding.leaf->queue}) add(queues_[queue.index]);
  ForEachLimit(holding, [&](const PromisedQueue&, const Limit&, Usage& usage) { add(usage); });
}

Holdings Ledger::Take(const OpenLeaf& leaf, std::int64_t wanted, std::int64_t step) {
  Holdings taken;
  refusal_ = {};
  for (const Entrance& entrance : leaf.entrances) {
    for (int peer = 0; peer < (entrance.is_open ? kMostPeers : 1); ++peer) {
      if (wanted < step) return taken;
      Holding holding = {&leaf, &entrance, peer};
      const Room in_queues = QueueRoom(leaf);
      if (in_queues.left < step) {
        refusal_ = in_queues;
        return taken;
      }
      const bool is_new = !started_.contains({&entrance, peer});
      const Room for_application = is_new ? ApplicationRoom(holding) : Room{kEndless};
      refusal_ = for_application.left > 0 ? UserRoom(holding) : for_application;
      holding.amount = std::min({wanted, in_queues.left, refusal_.left}) / step * step;
      if (holding.amount <= 0) {
        // The first user may be stopped by a limit that names them. Later users are all alike, so what stops one stops
        // all.
        if (is_new && peer > 0) break;
        continue;
      }
      if (in_queues.left < refusal_.left) refusal_ = in_queues;
      started_.insert({&entrance, peer});
      Charge(holding, {holding.amount, is_new ? 1 : 0});
      wanted -= holding.amount;
      taken.push_back(holding);
    }
  }
  return taken;
}

Holdings Ledger::Crowd(const OpenLeaf& leaf) {
  Holdings started;
  if (QueueRoom(leaf).left <= 0) return started;
  for (const Entrance& entrance : leaf.entrances) {
    for (int peer = 0; peer < (entrance.is_open ? kMostPeers : 1); ++peer) {
      Holding holding = {&leaf, &entrance, peer};
      holding.amount = ApplicationRoom(holding).left;
      if (holding.amount <= 0 || holding.amount == kEndless) break;
      Charge(holding, {0, holding.amount});
      started.push_back(holding);
    }
  }
  return started;
}

void Ledger::CountAsEvictable(const Holdings& holdings) {
  for (const Holding& holding : holdings) {
    for (const PromisedQueue& queue : PathOf{*holding.leaf->queue}) queues_[queue.index].amount -= holding.amount;
  }
}

std::optional<Setting> Ledger::Refusal() const {
  if (refusal_.queue == nullptr) return std::nullopt;
  const PromisedQueue& queue = *refusal_.queue;
  if (refusal_.kind == Setting::Kind::kMaxApplications) {
    return QuotaSetting(queue, refusal_.kind, "", "maxapplications",
                        fmt::format("maxapplications: {}", queue.max_applications));
  }
  if (refusal_.limit == nullptr) return AmountSetting(*map_, queue, refusal_.kind, TinyType(queue.max).value_or(type_));
  const Limit& limit = *refusal_.limit;
  std::vector<std::string> names;
  if (!limit.users.empty()) names.push_back("the user " + JoinSome(limit.users));
  if (!limit.groups.empty()) names.push_back("the group " + JoinSome(limit.groups));
  return Setting{limit.line,
                 Setting::Kind::kLimit,
                 queue.path,
                 false,
                 std::to_string(&limit - queue.limits.data()),
                 fmt::format("the limit for {} on {}", Join(names, " and "), queue.path)};
}

}  // namespace ykchaos
