#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/operator/check/preemption_rights.h"
#include "harness/operator/diff/comparisons.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kNoRight = std::numeric_limits<std::int64_t>::max();

// Only the first few are kept, since each of thousands of leaves may reach all the others.
struct Victims {
  void Add(const std::string& leaf) {
    if (++count <= 8) first.push_back(leaf);
  }
  std::string Text() const {
    return Join(first) + (count == first.size() ? "" : fmt::format(" and {} more", count - first.size()));
  }

  std::vector<std::string> first;
  std::size_t count = 0;
};

std::string Condition(std::int64_t lead) {
  return lead == 0 ? "" : fmt::format(" if its pod's priority is higher by {}", lead);
}

Change ChangeOf(const std::string& asker, bool is_gained, std::int64_t lead, const Victims& victims) {
  const char* verb = is_gained ? "can now preempt" : "can now only preempt";
  Change change = {Change::Topic::kPreemption,
                   Change::Effect::kChanged,
                   is_gained ? "gained" : "lost",
                   lead == kNoRight ? fmt::format("{} can no longer preempt {}", asker, victims.Text())
                                    : fmt::format("{} {} {}{}", asker, verb, victims.Text(), Condition(lead)),
                   {asker}};
  change.queues.insert(change.queues.end(), victims.first.begin(), victims.first.end());
  return change;
}

}  // namespace

Changes PreemptionChanges(const QueueMap& before, const QueueMap& after) {
  std::map<std::string_view, const PromisedQueue*> old_leaves;
  for (const OpenLeaf& leaf : before.leaves()) old_leaves[leaf.queue->path] = leaf.queue;
  // Each leaf as it is now, and as it was or null.
  std::vector<std::pair<const PromisedQueue*, const PromisedQueue*>> leaves;
  for (const OpenLeaf& leaf : after.leaves()) leaves.emplace_back(leaf.queue, old_leaves[leaf.queue->path]);

  Changes changes;
  for (const auto& [asker, old_asker] : leaves) {
    std::map<std::pair<bool, std::int64_t>, Victims> by_change;
    for (const auto& [victim, old_victim] : leaves) {
      const std::int64_t lead = LeadToPreempt(after.partition(), *asker, *victim).value_or(kNoRight);
      const std::int64_t old_lead = old_asker == nullptr || old_victim == nullptr
                                        ? kNoRight
                                        : LeadToPreempt(before.partition(), *old_asker, *old_victim).value_or(kNoRight);
      if (lead != old_lead) by_change[{lead < old_lead, lead}].Add(victim->path);
    }
    for (const auto& [how, victims] : by_change)
      changes.push_back(ChangeOf(asker->path, how.first, how.second, victims));
  }
  return changes;
}

}  // namespace ykchaos
