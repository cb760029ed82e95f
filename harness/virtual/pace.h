// What a seed makes of the timing of a virtual run. Computing takes no virtual time, so this is where races come from.
#pragma once

#include <initializer_list>

#include "core/base/draws.h"
#include "harness/stage/clock.h"

namespace ykchaos {

class Pace {
 public:
  explicit Pace(Draws draws)
      : draws_(draws),
        percent_(Pick<int>("pace.latency", {25, 50, 50, 100})),
        batch_(Pick<Duration>("pace.batch", {0ms, 0ms, 4ms, 15ms})),
        processors_(Pick<int>("pace.processors", {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4})) {}

  // GOMAXPROCS. With more than one, goroutines really run side by side, and the run may not repeat itself.
  int processors() const { return processors_; }

  // The same for every run, but for where in its second it falls. Kubernetes rounds creation times to seconds.
  UnixTime StartOfRun() const {
    constexpr std::chrono::seconds kNewYear2026{1'767'225'600};
    return kNewYear2026 + draws_.At("pace.second").Between(0s, 1s);
  }
  // How long before the shim's first tick time 0 is. Steps on whole seconds would otherwise race every later tick.
  Duration Lead() const { return draws_.At("pace.lead").Between(100ms, 300ms); }
  Duration ProcessStart(std::uint64_t life) const { return draws_.At("pace.start", life).Skewed(50ms, 600ms); }

  // Of a step's, a kubelet's or a controller's call.
  Duration CallTime(Draw draw) const { return Scaled(draw.Skewed(3ms, 60ms)); }
  // From the scheduler to the API server, or back.
  Duration OneWay(Draw draw) const { return Scaled(draw.Skewed(1ms, 40ms)); }
  Duration WatchLatency(Draw draw) const { return Scaled(draw.Skewed(500us, 20ms)); }
  // A scheduler that is kept from its sockets for a while finds several things in them at once.
  UnixTime Batched(UnixTime arrival) const { return batch_ == 0s ? arrival : (arrival / batch_ + 1) * batch_; }

 private:
  template <typename Value>
  Value Pick(Site site, std::initializer_list<Value> choices) const {
    return choices.begin()[draws_.At(site).Below(choices.size())];
  }
  Duration Scaled(Duration latency) const { return latency * percent_ / 100; }

  Draws draws_;
  int percent_;
  Duration batch_;
  int processors_;
};

}  // namespace ykchaos
