#include "harness/operator/guarantees/shortfalls.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "core/base/text.h"
#include "harness/operator/check/preemption_rights.h"

namespace ykchaos {
namespace {

bool HasAcl(const QueueSpec& queue) { return !Trim(queue.submit_acl).empty() || !Trim(queue.admin_acl).empty(); }

bool HasAclAtOrBelow(const QueueSpec& queue) {
  return HasAcl(queue) || std::ranges::any_of(queue.children, HasAclAtOrBelow);
}

bool HasLeaf(const QueueSpec& queue) { return queue.IsLeaf() || std::ranges::any_of(queue.children, HasLeaf); }

Setting WhatCloses(const QueueMap& map, const PromisedQueue& queue) {
  // The highest queue with no ACL anywhere below it, if there is none above it either.
  const PromisedQueue* bare = nullptr;
  for (const PromisedQueue& level : PathOf{queue}) {
    if (!HasAclAtOrBelow(*level.spec)) bare = &level;
    if (HasAcl(*level.spec)) bare = nullptr;
  }
  if (bare != nullptr)
    return {bare->spec->line, Setting::Kind::kAcl, bare->path, false, "", "no submitacl on or below " + bare->path};
  const std::vector<PlacementRule>& rules = map.partition().placement_rules;
  if (!HasLeaf(*queue.spec)) {
    return {queue.spec->line,
            Setting::Kind::kPlacementRules,
            queue.path,
            false,
            "create",
            fmt::format("parent: true on {}, with no placement rule that makes a leaf there", queue.path)};
  }
  return {.line = rules.empty() ? map.partition().line : rules[0].line,
          .kind = Setting::Kind::kPlacementRules,
          .text = "placementrules that send no permitted user there"};
}

void AddUnreachable(const QueueMap& map, Assessment& assessment) {
  for (const PromisedQueue* queue : map.configured()) {
    if (!queue->guaranteed.empty() && map.LeavesUnder(*queue).empty())
      assessment.shortfalls.push_back({Harm::kUnreachable, queue, {WhatCloses(map, *queue)}});
  }
}

// A limit on each user need not keep several leaves together under the guarantee that they share.
bool CanFillItTogether(const QueueMap& map, const Claim& claim) {
  Ledger ledger(map, claim.type, claim.amount);
  std::int64_t total = 0;
  for (const OpenLeaf* leaf : map.LeavesUnder(*claim.owner)) {
    const std::int64_t taken = TotalOf(ledger.Take(*leaf, claim.amount));
    total += taken;
    // Each further dynamic leaf would get as much as the second one did.
    if (leaf->queue->spec == nullptr && taken > 0 && total > taken) return true;
  }
  return total >= claim.amount;
}

void AddDenied(const QueueMap& map, FixSet fixes, Assessment& assessment) {
  std::vector<Shortfall> of_shared;
  for (Claim claim : map.claims()) {
    if (Interrupted()) throw std::runtime_error("interrupted before the config was judged");
    const bool is_shared = claim.owner != claim.leaf->queue;
    if (is_shared) {
      const std::int64_t alone = TotalOf(Ledger(map, claim.type, claim.amount).Take(*claim.leaf, claim.amount));
      if (alone > 0 && alone < claim.amount && CanFillItTogether(map, claim)) claim.amount = alone;
    }
    std::optional<WorstCase> worst;
    if (!IsPlainlyMet(map, claim, fixes)) worst = WorstCaseOf(map, claim, fixes);
    if (worst && worst->IsShort()) {
      (is_shared ? of_shared : assessment.shortfalls)
          .push_back({Harm::kDenied, claim.owner, std::move(worst->blamed), claim});
    } else {
      assessment.sound.push_back(claim);
    }
  }
  // A parent's guarantee is for all its leaves together, and one of them may be meant to get only what is idle.
  std::set<std::pair<const PromisedQueue*, ResourceType>> claimable;
  for (const Claim& claim : assessment.sound) {
    for (const PromisedQueue& queue : PathOf{*claim.owner}) claimable.emplace(&queue, claim.type);
  }
  for (Shortfall& shortfall : of_shared) {
    const bool others_can = shortfall.claim && claimable.contains({shortfall.queue, shortfall.claim->type});
    (others_can ? assessment.left_to_others : assessment.shortfalls).push_back(std::move(shortfall));
  }
}

// YUNIKORN-3500: a queue whose path starts the asker's is taken for its ancestor, whose guarantee does not count.
void AddLost(const QueueMap& map, Assessment& assessment) {
  std::set<const PromisedQueue*> found;
  for (const Claim& claim : map.claims()) {
    const PromisedQueue& asker = *claim.leaf->queue;
    if (claim.owner != &asker || asker.spec == nullptr) continue;
    for (const PromisedQueue* queue : map.configured()) {
      if (queue->guaranteed[claim.type] == 0 || !asker.path.starts_with(queue->path) || queue->Holds(asker)) continue;
      const bool is_exposed = std::ranges::any_of(map.LeavesUnder(*queue), [&](const OpenLeaf* leaf) {
        return NearestGuarantee(*leaf->queue) == queue && BarriersBetween(map.partition(), asker, *leaf->queue).empty();
      });
      if (!is_exposed || !found.insert(queue).second) continue;
      const std::string text = fmt::format("the name of {}, which is a prefix of {}", queue->path, asker.path);
      assessment.shortfalls.push_back(
          {Harm::kLost, queue, {{queue->spec->line, Setting::Kind::kName, queue->path, false, "", text}}, claim});
    }
  }
}

}  // namespace

Assessment Assess(const QueueMap& map, FixSet fixes) {
  Assessment assessment;
  AddUnreachable(map, assessment);
  AddDenied(map, fixes, assessment);
  if (!fixes.Has(Fix::kCompareWholeQueueNames)) AddLost(map, assessment);
  return assessment;
}

}  // namespace ykchaos
