// What is on its way between the scheduler and the API server, by its time of arrival. Unlike the run's event loop,
// this also works before time 0, while the scheduler starts.
#pragma once

#include <functional>
#include <map>
#include <utility>

#include "harness/stage/clock.h"

namespace ykchaos {

class Wire {
 public:
  explicit Wire(const Clock& clock) : clock_(clock) {}

  // Actions of one time run in the order that they were given in.
  void At(UnixTime time, std::function<void()> action) { actions_.emplace(time, std::move(action)); }
  UnixTime now() const { return clock_.Unix(); }
  UnixTime NextTime() const { return actions_.empty() ? UnixTime::max() : actions_.begin()->first; }

  void RunWhatIsDue() {
    while (NextTime() <= now()) actions_.extract(actions_.begin()).mapped()();
  }
  void Clear() { actions_.clear(); }

 private:
  const Clock& clock_;
  std::multimap<UnixTime, std::function<void()>> actions_;
};

}  // namespace ykchaos
