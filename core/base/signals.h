// Ctrl-C, and saying what was being played if ykchaos itself crashes.
#pragma once

#include <cstdint>
#include <string>

namespace ykchaos {

// From now on SIGINT, SIGTERM and SIGHUP only set a flag, a closed pipe or a file past its size limit is a write error,
// and a crash names the current run.
void CatchSignals();
bool Interrupted();

// Names the run for as long as it lives. One at a time.
class CurrentRun {
 public:
  CurrentRun(const std::string& scenario, std::uint64_t seed);
  CurrentRun(const CurrentRun&) = delete;
  ~CurrentRun();
};

}  // namespace ykchaos
