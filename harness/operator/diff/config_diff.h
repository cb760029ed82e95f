// Who is hurt if a new queue config takes the place of the old one?
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "harness/operator/diff/change.h"
#include "harness/scenario/scenario.h"
#include "harness/yunikorn/dump/cluster_dump.h"
#include "reports/figure_spread.h"

namespace ykchaos {

// In any form that FindQueueConfig reads.
struct ConfigText {
  std::string text;
  std::string file;
};

struct DiffRequest {
  ConfigText before;
  ConfigText after;
  // These two may be null.
  const ClusterDump* cluster = nullptr;
  const Scenario* workload = nullptr;
  // Of the workload.
  std::size_t seeds = 10;
};

struct ConfigDiff {
  struct Figures {
    FigureSpread before;
    FigureSpread after;
  };

  std::size_t CountOf(Change::Effect effect) const;

  std::string old_file;
  std::string new_file;
  // What limits the answer.
  std::vector<std::string> notices;
  // By topic, and then the worst first.
  Changes changes;
  // They inform, and make nothing worse: a change of policy is meant to move them.
  std::optional<Figures> figures;
};

// The same request always gives the same answer. A new config that YuniKorn refuses is a change for the worse. Any
// other bad input throws InputError.
ConfigDiff DiffConfigs(const DiffRequest& request);

std::string DiffText(const ConfigDiff& diff, bool colour);
std::string DiffMarkdown(const ConfigDiff& diff);
std::string DiffJson(const ConfigDiff& diff);

}  // namespace ykchaos
