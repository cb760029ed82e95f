// Plays a contest on the simulator, to confirm or refute what was worked out from the config.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/operator/guarantees/contest.h"
#include "harness/operator/guarantees/shortfalls.h"

namespace ykchaos {

struct Evidence {
  enum class Finding : std::uint8_t {
    kHarmed,
    // Only `fixed` shows the harm. A defect of the scheduler's lets the claim through, at another queue's cost.
    kHarmedOnceFixed,
    // Only by defects that any config meets.
    kHarmedByTheScheduler,
    kUnharmed,
    // The contest is too large to play, or its pods did not get the places that it has for them.
    kNotShown,
  };

  Finding finding = Finding::kNotShown;
  std::optional<Scenario> scenario;
  // Of a claim: what it got of its type.
  std::int64_t got = 0;
  // Of a claim: some pod had to be evicted for it.
  bool is_contested = false;
};

// Plays contests until a fixed amount of work is done, so that hundreds of queues take seconds, and always the same.
class Witness {
 public:
  // `fixes` are those of the scheduler that will run the config.
  Witness(const QueueMap& map, FixSet fixes) : map_(map), fixes_(fixes) {}

  bool IsSpent() const { return pods_played_ > kMostPodsPlayed; }
  Evidence On(const Shortfall& shortfall);
  Evidence On(const Claim& claim);

 private:
  static constexpr std::int64_t kMostPodsPlayed = 10'000;

  ContestResult Play(const Contest& contest, FixSet fixes);
  Evidence OnUnreachable(const PromisedQueue& queue);
  Evidence OnLost(const PromisedQueue& victim, const Claim& taker);

  const QueueMap& map_;
  FixSet fixes_;
  std::int64_t pods_played_ = 0;
};

}  // namespace ykchaos
