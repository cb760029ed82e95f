// Turns the many runs in which a binary breaks a rule into one finding for each cause.
//
// A failure that the model has too, or that has the sign of a known defect, is put down to that defect. Any other is a
// suspect, unless a finding already covers it. A suspect is shrunk on the binary, and is then told apart by its place
// in the Go code or by what it needs.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "harness/search/campaign/binary_runs.h"
#include "harness/search/campaign/known_to_model.h"

namespace ykchaos {

class BinaryTriage {
 public:
  // Adds the findings and the drift to `result`.
  BinaryTriage(const CampaignPlan& plan, const BinaryRuns& binary, CampaignResult& result)
      : plan_(plan), binary_(binary), result_(result) {}

  // It plays nothing on the binary.
  void Examine(const BinaryRun& run);
  // The binary has shown this finding of the model's in that run.
  void NoteConfirmed(const Cause& cause, const BinaryRun& run);

  bool HasSuspects() const { return !suspects_.empty(); }
  bool HasLikelySuspects() const;
  // Plays and shrinks the most promising suspect. At the deadline it makes do with what it has.
  void PursueSuspect(Deadline deadline);
  // For when time is up. Those that are unlikely to be anything new become drift.
  void DropUnlikelySuspects();

 private:
  struct Suspect {
    BinaryRun run;
    // What it would be as a finding, with its scenario still whole.
    Finding finding;
    // The model has the failure in a plainer scenario. Shrinking would most likely end at that defect.
    bool resembles_known = false;
  };
  // How often a scenario fails, and the first run that does.
  struct Rate {
    Confirmation confirmation;
    std::optional<BinaryRun> run;
  };

  Finding FindingOf(const BinaryRun& run, Rule rule) const;
  bool IsLikely(const Suspect& suspect) const;
  bool IsCovered(const Finding& finding) const;
  void ExamineRule(const BinaryRun& run, Rule rule);
  void AddSuspect(const BinaryRun& run, Finding finding);
  void PutDownToModel(const ModelFailure& failure, const GoPlace& place);
  Rate RateOf(const Scenario& scenario, const Cause& cause, std::uint64_t first_seed, std::uint64_t seeds) const;
  Scenario Shrunk(const Suspect& suspect, Confirmation rate, Deadline deadline);
  bool Pursue(const Suspect& suspect, Deadline deadline);

  const CampaignPlan& plan_;
  const BinaryRuns& binary_;
  CampaignResult& result_;
  std::vector<Suspect> suspects_;
  // Where the binary crashes because of the model's defects.
  std::vector<GoPlace> known_places_;
  // The rule of each suspect that has led to no new finding.
  std::multiset<Rule> fruitless_;
};

}  // namespace ykchaos
