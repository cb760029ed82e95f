// Compares a run of the real binary with what the simulator does on the same scenario.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {

class BinaryCheck {
 public:
  // Counts the runs, and adds the findings and the drift, to `result`.
  BinaryCheck(const CampaignPlan& plan, const Target& binary, CampaignResult& result)
      : plan_(plan), binary_(binary), result_(result) {}

  // Plays it until the rule shows, but three times at most; or else exactly `repeat` times.
  Confirmation Confirm(const Finding& finding, std::optional<std::uint64_t> repeat);
  void PlayFresh(const Scenario& scenario);
  // Adds a smaller form of a finding that only the binary has, if there is one.
  void Shrink(const Finding& finding, std::size_t jobs, Deadline deadline);

 private:
  struct BinaryTrial {
    Recording recording;
    Trial trial;
  };

  // None if it was inconclusive.
  std::optional<BinaryTrial> Play(const Scenario& scenario);
  // Returns the rules that the binary broke and the simulator does not, once it has dealt with them.
  std::vector<Rule> Examine(const Scenario& scenario, const BinaryTrial& live);
  void AddOnlyLive(Scenario scenario, Rule rule, const Recording& recording, Confirmation confirmation);
  void AddDrift(const Scenario& scenario, const std::string& message);

  const CampaignPlan& plan_;
  const Target& binary_;
  CampaignResult& result_;
};

}  // namespace ykchaos
