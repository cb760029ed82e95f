// Decides, from the seed alone, which hits of which fail points fail. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/draws.h"
#include "faults/fault_spec.h"

namespace ykchaos {

class FaultPlan {
 public:
  // `faults` must outlive the plan.
  FaultPlan(std::span<const FaultSpec> faults, Draws draws);

  // Whether any fault is listed at the point. If none is, the caller need not build the name that Hit takes.
  bool Covers(FailPoint point) const { return ((covered_ >> static_cast<unsigned>(point)) & 1U) != 0; }

  // Passes through the point's libfiu fail point. Returns the first listed fault that fires, or null.
  const FaultSpec* Hit(FailPoint point, const std::string& object, Time now);

  // Tells a fault with `after` that the call which it was waiting for has been made.
  void Arm(std::size_t fault);
  // Sets the time at which the faults that have no `until` stop. Before this is called they have no end.
  void SetDefaultEnd(Time end);
  // Whether any fault at the point could still fire.
  bool MayFireLater(FailPoint point, Time now) const;

  std::uint32_t TimesFired(std::size_t fault) const;

 private:
  struct Progress {
    bool armed = false;
    std::uint32_t fired = 0;
  };

  static int OnFailPoint(const char* name, int* failnum, void** failinfo, unsigned int* flags) noexcept;
  const FaultSpec* Decide(FailPoint point, const std::string& object, Time now);
  bool IsSpent(std::size_t fault, Time now) const;

  std::span<const FaultSpec> faults_;
  Draws draws_;
  unsigned covered_ = 0;

  mutable std::mutex mutex_;
  std::vector<Progress> progress_;
  Time default_end_ = kNever;
  // How often each object has drawn for each fault. Never iterated.
  std::unordered_map<std::uint64_t, std::uint32_t> draw_counts_;
};

}  // namespace ykchaos
