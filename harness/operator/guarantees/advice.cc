#include "harness/operator/guarantees/advice.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "harness/operator/guarantees/config_changes.h"
#include "harness/operator/guarantees/evidence.h"

namespace ykchaos {
namespace {

// A change may uncover a further setting that is in the way, which is then undone too.
constexpr int kMostRounds = 4;
constexpr int kMostReplayed = 4;

// Identifies a shortfall, so that it can be recognised after the config has been changed.
using ShortfallKey = std::tuple<std::string, Harm, ResourceType>;

ShortfallKey KeyOf(const Shortfall& shortfall) {
  return {shortfall.queue->path, shortfall.harm,
          shortfall.harm == Harm::kDenied && shortfall.claim ? shortfall.claim->type : kVcore};
}

void AddOnce(std::vector<ConfigChange>& changes, ConfigChange change) {
  if (std::ranges::count(changes, change.text, &ConfigChange::text) == 0) changes.push_back(std::move(change));
}

class Adviser {
 public:
  Adviser(const QueueMap& map, FixSet fixes, const Assessment& before, const std::vector<const Shortfall*>& to_remedy)
      : map_(map), fixes_(fixes) {
    for (const Shortfall& shortfall : before.shortfalls) {
      tolerated_.insert(KeyOf(shortfall));
      if (shortfall.harm == Harm::kUnreachable) unreachable_.insert(shortfall.queue->path);
    }
    for (const Shortfall* shortfall : to_remedy) {
      tolerated_.erase(KeyOf(*shortfall));
      unreachable_.erase(shortfall->queue->path);
      cured_.insert(shortfall->queue->path);
    }
  }

  // The changes in words, with any that they turn out to need. None if they do not work.
  std::optional<std::string> Try(std::vector<ConfigChange> changes, int rounds) const {
    for (int round = 0; round < rounds; ++round) {
      const std::unique_ptr<QueueMap> changed = Changed(map_, changes);
      if (changed == nullptr) return std::nullopt;
      const Assessment after = Assess(*changed, fixes_);
      bool is_safe = true;
      for (const Shortfall& shortfall : after.shortfalls) {
        if (tolerated_.contains(KeyOf(shortfall)) || unreachable_.contains(shortfall.queue->path)) continue;
        // Pods that a rule sent to a renamed queue would go astray.
        if (shortfall.harm == Harm::kUnreachable && !cured_.contains(shortfall.queue->path)) return std::nullopt;
        is_safe = false;
        for (const Setting& setting : shortfall.blamed) AddOnce(changes, Undoing(*changed, setting));
      }
      if (is_safe) return HoldsWhenPlayed(*changed, after) ? std::optional(Describe(changes)) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  bool HoldsWhenPlayed(const QueueMap& changed, const Assessment& after) const {
    Witness witness(changed, fixes_);
    int played = 0;
    return std::ranges::none_of(after.sound, [&](const Claim& claim) {
      return cured_.contains(claim.owner->path) && ++played <= kMostReplayed && !witness.IsSpent() &&
             witness.On(claim).finding == Evidence::Finding::kHarmed;
    });
  }

  static std::string Describe(const std::vector<ConfigChange>& changes) {
    constexpr std::size_t kMostTold = 8;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < std::min(changes.size(), kMostTold); ++i) texts.push_back(changes[i].text);
    if (changes.size() > kMostTold)
      texts.push_back("likewise for " + Plural(changes.size() - kMostTold, "more setting"));
    return Join(texts, ", and ");
  }

  const QueueMap& map_;
  FixSet fixes_;
  // Other problems of the config, which have advice of their own.
  std::set<ShortfallKey> tolerated_;
  std::set<std::string> unreachable_;
  std::set<std::string> cured_;
};

}  // namespace

std::vector<std::string> AdviceFor(const QueueMap& map, FixSet fixes, const Assessment& before,
                                   const std::vector<const Shortfall*>& to_remedy) {
  const Shortfall& first = *to_remedy.at(0);
  std::vector<ConfigChange> undoings;
  std::vector<ConfigChange> caps;
  for (const Setting& setting : first.blamed) {
    AddOnce(undoings, Undoing(map, setting));
    if (setting.kind == Setting::Kind::kProperty && !setting.in_template)
      AddOnce(caps, CappingAtGuarantee(setting.queue));
  }
  const Adviser adviser(map, fixes, before, to_remedy);
  std::vector<std::string> advice;
  for (const auto& [changes, rounds] : {std::pair(undoings, kMostRounds), std::pair(caps, 1)}) {
    if (changes.empty()) continue;
    if (std::optional<std::string> text = adviser.Try(changes, rounds)) advice.push_back(std::move(*text));
  }
  return advice;
}

std::vector<Setting> BlameByRemoval(const QueueMap& map, FixSet fixes, const Claim& claim) {
  std::set<Setting> suspects;
  for (const PromisedQueue& queue : PathOf{*claim.leaf->queue}) {
    for (const auto& [key, value] : queue.properties) {
      if (queue.spec == nullptr || queue.spec->quota.properties.contains(key))
        suspects.insert(PropertySetting(queue, key));
    }
    for (const ResourceType type : queue.max.types())
      suspects.insert(AmountSetting(map, queue, Setting::Kind::kMax, type));
    for (const ResourceType type : queue.guaranteed.types()) {
      if (type != claim.type) suspects.insert(AmountSetting(map, queue, Setting::Kind::kGuarantee, type));
    }
  }
  std::vector<Setting> blamed;
  for (const Setting& suspect : suspects) {
    const std::unique_ptr<QueueMap> changed = Changed(map, {Undoing(map, suspect)});
    if (changed == nullptr) continue;
    const auto same = std::ranges::find_if(changed->claims(), [&](const Claim& other) {
      return other.leaf->queue->path == claim.leaf->queue->path && other.type == claim.type;
    });
    if (same != changed->claims().end() && Witness(*changed, fixes).On(*same).finding == Evidence::Finding::kUnharmed)
      blamed.push_back(suspect);
  }
  return blamed;
}

}  // namespace ykchaos
