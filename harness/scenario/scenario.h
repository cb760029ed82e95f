// A scenario: a cluster, a queue config, what happens when, what goes wrong, and what must come of it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/draws.h"
#include "core/model/cluster_spec.h"
#include "core/model/queue_config.h"
#include "core/model/resource_types.h"
#include "core/scheduler/switches/fixes.h"
#include "faults/fault_spec.h"
#include "harness/kube/workload.h"
#include "oracles/cluster_state.h"
#include "oracles/requirements.h"
#include "oracles/roster.h"
#include "oracles/rules.h"

namespace ykchaos {

inline constexpr int kScenarioVersion = 1;
// YUNIKORN-1, owner/repository#1 or an address.
inline constexpr const char* kTicketPattern = "^([A-Z][A-Z0-9_]*-[0-9]+|[A-Za-z0-9_./-]*#[0-9]+|https?://[^ ]+)$";
inline constexpr int kMaxNodes = 20'000;
inline constexpr Duration kMaxScenarioTime = 30 * 24h;

struct ChangePods {
  enum class How : std::uint8_t { kDelete, kUpdate, kFinish, kFail };
  How how;
  std::string pods;
};

struct ResizePods {
  std::string pods;
  // CPU, memory or both.
  Resources request;
};

struct Linger {
  std::string pods;
  Duration wait = 0s;
};

struct EditNode {
  std::string node;
  // The types that it leaves out stay as they are.
  Resources capacity;
  std::optional<Labels> labels;
  std::optional<Taints> taints;
};

struct ChangeNode {
  enum class How : std::uint8_t { kCordon, kUncordon, kDrain, kRemove };
  How how;
  std::string node;
};

struct AddNodes {
  NodeGroup nodes;
};

struct Flap {
  std::string node;
  Duration down = 1s;
};

struct Reload {
  std::shared_ptr<const QueueConfig> queues;
};

struct Restart {
  Duration down = 1s;
};

struct Outage {
  Duration down = 1s;
};

// What a step does: one of these structs. step_keys.cc gives each its name and its keys.
using StepAction =
    std::variant<Submit, ChangePods, ResizePods, Linger, EditNode, ChangeNode, AddNodes, Flap, Reload, Restart, Outage>;

// A step that comes at a rate has no fixed time. The run's seed draws one.
struct ArrivalWindow {
  // From the step's `at`.
  Duration window = 0s;
  // Steps with one key come together.
  std::uint64_t key = 0;
};

struct Step {
  Time DueAt(const Draws& draws) const {
    return at + draws.At("step.arrival", arrival.key).Between(0s, arrival.window);
  }

  Time at = 0s;
  StepAction action;
  // If set, the step also waits until the scheduler has made this call.
  std::optional<Cue> after;
  ArrivalWindow arrival;
};

struct Expectation {
  bool IsOfEnvironment() const { return because == "environment"; }
  // The fix that removes the violation, if the model has one.
  std::optional<Fix> fix() const;

  Rule rule;
  // The id of a known defect, any ticket, or `environment`.
  std::string because;
  // The violation depends on timing, so a run without it passes too.
  bool sometimes = false;
};

// The state in which the pods that match a glob must end.
struct PodOutcome {
  std::string pods;
  PodState state = PodState::kRunning;
  // Exactly so many of them. None means all.
  std::optional<std::size_t> count;
};

// How the scenario's author says that a run must end.
struct StatedOutcome {
  bool IsEmpty() const { return pods.empty() && !evictions; }

  std::vector<PodOutcome> pods;
  std::optional<std::size_t> evictions;
};

struct Scenario {
  // The groups of `nodes`, and then those that steps add.
  std::vector<const NodeGroup*> AllNodeGroups() const;
  // The roster has every node that the run will ever have. Pods join it as they are created.
  Roster MakeRoster() const;

  std::string name;
  std::string description;
  std::uint64_t seed = 1;
  Profile profile = Profile::kRelease;
  FixSet fixes;

  ResourceTypes types;
  std::shared_ptr<const QueueConfig> queues;
  std::vector<NodeGroup> nodes;
  std::vector<Step> steps;
  std::vector<FaultSpec> faults;
  Duration settle = 0s;

  std::vector<Requirement> require;
  std::vector<Expectation> expect;
  StatedOutcome outcome;
  // Warnings for the user that came up while the file was read. They are not written back.
  std::vector<std::string> notices;
  // Its pods and nodes have a user's own sizes, which shrinking leaves alone. No file keeps this.
  bool keeps_sizes = false;
};

}  // namespace ykchaos
