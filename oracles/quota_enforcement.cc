// P5, at rest: quota preemption brings a queue down to its lowered max, if it can do so and keep every guarantee.
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/witness.h"

namespace ykchaos {
namespace {

TypeSet TypesOverMax(const Replay& replay, const PromisedQueue& queue, const std::vector<PodId>& victims) {
  return (Usage::OnceSettled(replay, victims).Of(queue) - queue.max).PositiveTypes() & queue.max.types();
}

// The attempt is not repeated. So the pods that were placed after it was due count neither as usage nor as victims.
std::optional<std::vector<PodId>> FindQuotaWitness(const Replay& replay, const PromisedQueue& queue, Time due) {
  std::vector<PodId> gone;
  for (const PodId pod : replay.roster().pods().ids()) {
    if (replay[pod].placed_on && replay[pod].chosen >= due) gone.push_back(pod);
  }
  const std::ptrdiff_t latecomers = std::ssize(gone);
  TypeSet over = TypesOverMax(replay, queue, gone);
  for (const PodId pod : replay.roster().pods().ids()) {
    if (!IsEvictable(replay, pod) || !queue.Holds(*replay[pod].leaf) || replay[pod].chosen >= due ||
        (over & replay.roster().Request(pod).PositiveTypes()).empty())
      continue;
    gone.push_back(pod);
    if (!KeepsEveryGuarantee(replay, nullptr, gone)) gone.pop_back();
    over = TypesOverMax(replay, queue, gone);
    if (over.empty()) return std::vector(gone.begin() + latecomers, gone.end());
  }
  return std::nullopt;
}

}  // namespace

void CheckQuotasAreEnforced(const Rest& rest, Violations& found) {
  for (const auto& [path, queue] : rest.replay.queues().by_path()) {
    const QueueTrace& trace = rest.replay[queue];
    if (trace.max_cut == kNever || !trace.promised.IsZero()) continue;
    const Time due = trace.max_cut + queue.settings.quota_preemption_delay;
    const std::optional<std::vector<PodId>> victims = FindQuotaWitness(rest.replay, queue, due);
    if (!victims) continue;
    found.push_back(
        {.rule = Rule::kQuotaNotEnforced,
         .message = fmt::format("{} still uses {}, above its lowered max of {}, after its quota.preemption.delay", path,
                                rest.Describe(trace.placed - trace.marked), rest.Describe(queue.max)),
         .pods = *victims,
         .queues = {path},
         .began = due,
         .details = {fmt::format("witness: evicting {} keeps every guarantee and brings it within its max",
                                 rest.roster().Names(*victims))}});
  }
}

}  // namespace ykchaos
