// What `explore --scheduler` does beyond the simulator, as the command line says.
#pragma once

#include <optional>

#include "harness/cli/binary_player.h"
#include "harness/search/campaign/binary_campaign.h"
#include "harness/search/campaign/corpus_folder.h"

namespace ykchaos {

class BinarySearch {
 public:
  // Tries whatever could be refused, and reads the corpus.
  explicit BinarySearch(const Arguments& arguments);

  // The simulator goes first, for this part of the campaign's time.
  Duration TimeForSimulator(Duration whole) const;
  void Play(Campaign& campaign, Deadline deadline);
  // Does nothing without --corpus.
  void KeepCorpus() const;

 private:
  std::uint64_t FreshScenarios(const CampaignPlan& plan) const;

  const Arguments& arguments_;
  BinaryPlayer binary_;
  // None if the search itself is live, or etcd and kube-apiserver are not there.
  std::optional<BinaryPlayer> live_;
  std::optional<BinaryPlayer> base_;
  std::optional<CorpusFolder> folder_;
  GrownCorpus grown_;
};

}  // namespace ykchaos
