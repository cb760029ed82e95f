// Tells when re-created pods are being evicted over and over with no outside cause.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "oracles/event.h"
#include "oracles/roster.h"

namespace ykchaos {

class StormMeter {
 public:
  explicit StormMeter(const Roster& roster) : roster_(roster) {}

  void Observe(const Event& event);

  // Each pod may rightly cause two evictions before things settle: one when it arrives, and one when it is re-created.
  bool IsStorm() const { return evictions_.size() > 2 * pods_ + 2; }
  // The marks on re-created pods since the last outside cause.
  const std::vector<Event>& evictions() const { return evictions_; }

 private:
  bool IsReplacement(PodId pod) const;

  const Roster& roster_;
  std::size_t pods_ = 0;
  std::vector<Event> evictions_;
  // Some controllers replace a pod under a new name. A pod counts as such a replacement if it is created after an
  // eviction in its submit.
  std::map<std::string_view, int> unreplaced_;
  std::set<PodId> renamed_;
};

}  // namespace ykchaos
