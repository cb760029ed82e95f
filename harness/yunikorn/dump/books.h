// The scheduler's books in a run on the real binary, from its state dump.
#pragma once

#include <functional>
#include <string>

#include "oracles/roster.h"
#include "oracles/snapshot.h"

namespace ykchaos {

// None for a pod that is not the run's.
using PodFinder = std::function<PodId(const std::string& uid)>;

struct DumpedBooks : SchedulerBooks {
  // False before 1.7, where every node's `foreign` is empty whatever runs on it.
  bool lists_foreign_pods = true;
};

// Lists are sorted, so that two reads of one state are equal. Throws InputError if the text is no state dump.
DumpedBooks ReadStateDump(std::string text, const Roster& roster, const PodFinder& find_pod);

}  // namespace ykchaos
