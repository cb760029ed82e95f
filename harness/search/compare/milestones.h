// What happened to each submit's pods and when, with the names of single pods left out, since those are up to chance.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "oracles/history.h"

namespace ykchaos {

// By submit and what happened, the times in order.
using Milestones = std::map<std::pair<std::string, std::string>, std::vector<Time>>;

Milestones MilestonesOf(const History& history);

struct Parting {
  Time at;
  std::string text;
};

// The first thing that one run has and the other lacks, or has at a clearly different time. None if they agree.
std::optional<Parting> FirstParting(const Milestones& left, const std::string& left_name, const Milestones& right,
                                    const std::string& right_name);

}  // namespace ykchaos
