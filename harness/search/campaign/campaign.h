// A search for failures, and all that comes of it.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "harness/coverage/coverage.h"
#include "harness/known/known_findings.h"
#include "harness/search/campaign/finding.h"
#include "harness/search/generate/user_tree.h"

namespace ykchaos {

inline constexpr std::uint64_t kMostShards = 100'000;

// Takes the blocks whose number leaves `index` when divided by `count`.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

using Deadline = std::chrono::steady_clock::time_point;

inline bool HasPassed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

struct CampaignPlan {
  // What the search plays on, and what a binary is held against. Never null.
  const Target* model = nullptr;
  std::uint64_t seed = 1;
  Build build;
  // Null if the search makes up its own queue trees.
  std::shared_ptr<const UserTree> tree;
  // Over all shards. None if the search goes by the clock.
  std::optional<std::uint64_t> runs;
  Shard shard;
  // Runs come in blocks. A block depends only on the seed and its number, so the findings are the same with any number
  // of workers and shards.
  std::uint64_t runs_per_block = 4000;
  // The simulator counts as never breaking a rule on a scenario if this many seeds all keep it.
  std::uint64_t prediction_seeds = 1000;
};

// A scenario on which something other than the scheduler went wrong, or on which model and binary differ.
struct Incident {
  auto operator<=>(const Incident&) const = default;

  std::string name;
  std::string message;
  // The file that plays it again.
  std::string scenario;
};

// Counts them all, and keeps the first few by name, so that hours of them take no more memory.
struct Incidents {
  void Add(Incident incident) { Add(Incidents{1, {std::move(incident)}}); }
  void Add(const Incidents& other);

  std::uint64_t count = 0;
  std::set<Incident> kept;
};

struct CampaignResult {
  void Add(const CampaignResult& other);
  // Too few runs marked a victim for a green result to mean anything.
  bool HardlyPreempts() const;

  std::uint64_t runs = 0;
  std::uint64_t preempting = 0;
  std::uint64_t failing = 0;
  // Played twice, to see that they give the same history.
  std::uint64_t audited = 0;
  // How many runs reached each probe.
  std::array<std::uint64_t, kProbeTable.size()> probes{};
  Findings findings;
  // Runs that never came to rest.
  Incidents restless;
  // Crashes of ykchaos itself, and seeds that did not repeat.
  Incidents own_faults;

  // Runs on the binary, on either target.
  std::uint64_t live_runs = 0;
  // Those of them that played a new scenario and could be judged, and how many of these marked a victim. A campaign of
  // ykchaos 0.2.0 did not count that.
  std::uint64_t fresh_live_scenarios = 0;
  std::optional<std::uint64_t> fresh_preempting;
  // Both are empty unless the binary is a `-cover` build.
  CoverageMap coverage;
  Blocks reached;
  // Why runs on the binary were inconclusive.
  Incidents doubts;
  Incidents drift;
  bool interrupted = false;
};

struct Campaign {
  CampaignPlan plan;
  CampaignResult result;
  // What --known listed.
  KnownFindings accepted;
};

// Each is named by its file. Throws InputError unless they are all the shards of one campaign, each once.
Campaign MergeShards(const std::vector<std::pair<std::string, Campaign>>& shards);

}  // namespace ykchaos
