#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/operator/check/preemption_rights.h"
#include "harness/operator/diff/comparisons.h"
#include "harness/operator/guarantees/config_verdict.h"

namespace ykchaos {
namespace {

using enum Change::Effect;

// A guarantee that could be denied already is no worse off for a small change to another queue's size.
constexpr double kLeastFallOfShare = 0.1;

// How the guarantees of one config fare.
struct Standing {
  Standing(const QueueMap& map, const ResourceTypes& types) : problems(ProblemsOf(map.config(), types)) {
    for (const PromisedQueue* queue : map.configured()) {
      if (!queue->guaranteed.empty()) guaranteed.insert(queue->path);
    }
    for (const Claim& claim : map.claims()) guaranteed.insert(claim.owner->path);
    for (const ConfigProblem& problem : problems) {
      for (const std::string& queue : problem.queues) harms.emplace(queue, problem.harm);
    }
    for (const Claim& claim : map.claims()) {
      if (!harms.contains({claim.owner->path, Harm::kDenied})) continue;
      const double share = static_cast<double>(WorstCaseOf(map, claim, {}).got) / static_cast<double>(claim.amount);
      double& least = shares.try_emplace(claim.owner->path, share).first->second;
      least = std::min(least, share);
    }
  }

  bool IsHarmed(const std::string& queue) const {
    const auto next = harms.lower_bound({queue, Harm{}});
    return next != harms.end() && next->first == queue;
  }

  std::vector<ConfigProblem> problems;
  std::set<std::string> guaranteed;
  std::set<std::pair<std::string, Harm>> harms;
  // Of a guarantee that can be denied: the part that its queue gets at worst.
  std::map<std::string, double> shares;
};

std::vector<std::string> DetailsOf(const ConfigProblem& problem, const std::string& file) {
  constexpr std::size_t kMostCauses = 4;
  std::vector<std::string> details;
  for (std::size_t i = 0; i < std::min(problem.causes.size(), kMostCauses); ++i)
    details.push_back(fmt::format("Cause: {}:{}: {}", file, problem.causes[i].line, problem.causes[i].setting));
  if (!problem.advice.empty()) details.push_back(fmt::format("Advice: {}.", problem.advice[0]));
  return details;
}

// The queues whose guarantee one of their leaves can enforce against fewer others than before.
std::set<std::string> Disarmed(const QueueMap& after, const Changes& rights) {
  std::map<std::string_view, const PromisedQueue*> leaves;
  for (const OpenLeaf& leaf : after.leaves()) leaves[leaf.queue->path] = leaf.queue;
  std::set<std::string> disarmed;
  for (const Change& change : rights) {
    const PromisedQueue& asker = *leaves.at(change.queues[0]);
    // A victim that a max now holds within its own guarantee has nothing left to take.
    const bool is_loss = change.kind == "lost" && std::ranges::any_of(change.queues, [&](const std::string& victim) {
                           return !BarriersBetween(after.partition(), asker, *leaves.at(victim)).empty();
                         });
    if (const PromisedQueue* owner = NearestGuarantee(asker); is_loss && owner != nullptr) disarmed.insert(owner->path);
  }
  return disarmed;
}

}  // namespace

Changes GuaranteeChanges(const ConfigPair& pair, const QueueMap& before, const QueueMap& after, const Changes& rights) {
  const Standing was(before, pair.types);
  const Standing is(after, pair.types);
  const std::set<std::string> disarmed = Disarmed(after, rights);
  const auto is_deeper = [&](const std::string& queue) {
    return disarmed.contains(queue) || (was.shares.contains(queue) && is.shares.contains(queue) &&
                                        was.shares.at(queue) - is.shares.at(queue) > kLeastFallOfShare);
  };

  Changes changes;
  for (const ConfigProblem& problem : is.problems) {
    std::vector<std::string> newly;
    std::vector<std::string> deeper;
    for (const std::string& queue : problem.queues) {
      // Nothing is worse than a queue that no pod could get into.
      if (was.harms.contains({queue, Harm::kUnreachable})) continue;
      if (!was.harms.contains({queue, problem.harm})) {
        newly.push_back(queue);
      } else if (problem.harm == Harm::kDenied && is_deeper(queue)) {
        deeper.push_back(queue);
      }
    }
    if (newly.empty() && deeper.empty()) continue;
    Change change = {
        Change::Topic::kGuarantee,          kWorse, std::string(kHarms[problem.harm]), problem.effect, newly,
        DetailsOf(problem, pair.after.file)};
    if (!deeper.empty())
      change.details.push_back(fmt::format("The old config could deny {} too, but less.", JoinSome(deeper)));
    change.queues.insert(change.queues.end(), deeper.begin(), deeper.end());
    changes.push_back(std::move(change));
  }

  std::vector<std::string> removed;
  std::vector<std::string> mended;
  for (const std::string& queue : was.guaranteed) {
    // The leaves that rules create are only samples, and so come and go.
    const bool is_there =
        std::ranges::count(after.configured(), queue, &PromisedQueue::path) > 0 ||
        std::ranges::any_of(after.leaves(), [&](const OpenLeaf& leaf) { return leaf.queue->path == queue; });
    if (!is.guaranteed.contains(queue) && is_there && !was.harms.contains({queue, Harm::kUnreachable}))
      removed.push_back(queue);
    if (is.guaranteed.contains(queue) && was.IsHarmed(queue) && !is.IsHarmed(queue)) mended.push_back(queue);
  }
  if (!removed.empty())
    changes.push_back(
        {Change::Topic::kGuarantee, kWorse, "removed", "The guarantee is gone from " + JoinSome(removed), removed});
  if (!mended.empty())
    changes.push_back({Change::Topic::kGuarantee, kBetter, "mended",
                       fmt::format("The guarantee of {} now holds, whatever the other queues do", JoinSome(mended)),
                       mended});
  return changes;
}

}  // namespace ykchaos
