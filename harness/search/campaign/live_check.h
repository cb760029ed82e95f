// Holds one run of the real binary against the simulator.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"
#include "harness/search/shrink/trial.h"
#include "harness/sim/play.h"

namespace ykchaos {

// Plays a scenario on the binary, with the scenario's own seed.
using PlayOnBinary = std::function<Recording(const Scenario&)>;

class LiveCheck {
 public:
  // Counts the runs, and adds the findings and the drift, to `result`.
  LiveCheck(const CampaignPlan& plan, const PlayOnBinary& play, CampaignResult& result)
      : plan_(plan), play_(play), result_(result) {}

  // Plays it until the rule shows, but three times at most; or else exactly `repeat` times.
  Confirmation Confirm(const Finding& finding, std::optional<std::uint64_t> repeat);
  void PlayFresh(const Scenario& scenario);
  // Adds it as a finding if it breaks the rule. The simulator must be known not to break it.
  void TrySmaller(const Scenario& scenario, Rule rule);

 private:
  struct LiveTrial {
    Recording recording;
    Trial trial;
  };

  // None if it was inconclusive.
  std::optional<LiveTrial> Play(const Scenario& scenario);
  // Returns the rules that the binary broke and the simulator does not, once it has dealt with them.
  std::vector<Rule> Examine(const Scenario& scenario, const LiveTrial& live);
  void AddOnlyLive(Scenario scenario, Rule rule, const Recording& recording, Confirmation confirmation);
  void AddDrift(const Scenario& scenario, const std::string& message);

  const CampaignPlan& plan_;
  const PlayOnBinary& play_;
  CampaignResult& result_;
};

}  // namespace ykchaos
