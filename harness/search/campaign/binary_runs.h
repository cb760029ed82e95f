// Plays scenarios on a binary side by side, and keeps a campaign's counts of that.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/search/campaign/campaign.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {

struct BinaryRun {
  // Its position among those that were asked for.
  std::size_t index = 0;
  Scenario scenario;
  Recording recording;
  Trial trial;
  // What DefectBySign says of each rule that is broken. The log itself stays in the worker.
  std::map<Rule, std::string> defects;
};

class BinaryRuns {
 public:
  // Adds the number of runs, the inconclusive ones and the coverage to `result`.
  BinaryRuns(const Target& target, const Campaign& campaign, std::size_t jobs, CampaignResult& result)
      : target_(target), build_(campaign.plan.build), known_(campaign.accepted), jobs_(jobs), result_(result) {}

  // Each is played with its own seed. `scenario_at` is called in a worker process. No run is begun after the deadline.
  // Returns those that can be judged, in order.
  std::vector<BinaryRun> Play(std::size_t count, const std::function<Scenario(std::size_t)>& scenario_at,
                              Deadline deadline = Deadline::max()) const;

  // As a recording file, under the finding's name.
  std::string Stored(const BinaryRun& run, const Cause& cause) const;

  const Target& target() const { return target_; }
  const KnownFindings& known() const { return known_; }
  std::size_t jobs() const { return jobs_; }

 private:
  std::string PlayInWorker(Scenario scenario) const;

  const Target& target_;
  Build build_;
  const KnownFindings& known_;
  std::size_t jobs_;
  CampaignResult& result_;
};

}  // namespace ykchaos
