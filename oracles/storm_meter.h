// Tells when re-created pods are being evicted over and over with no outside cause.
#pragma once

#include <cstddef>
#include <vector>

#include "oracles/event.h"
#include "oracles/roster.h"

namespace ykchaos {

class StormMeter {
 public:
  explicit StormMeter(const Roster& roster) : roster_(roster) {}

  void Observe(const Event& event);

  // Each pod may rightly cost another its place twice before things settle: once as it comes, once as it comes back.
  bool IsStorm() const { return evictions_.size() > 2 * pods_ + 2; }
  // The marks on re-created pods since the last outside cause.
  const std::vector<Event>& evictions() const { return evictions_; }

 private:
  const Roster& roster_;
  std::size_t pods_ = 0;
  std::vector<Event> evictions_;
};

}  // namespace ykchaos
