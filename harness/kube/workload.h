// Pods that are created together, and nodes that are alike. Manifests and scenarios both come down to these.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/cluster_spec.h"

namespace ykchaos {

inline constexpr int kMaxPods = 1'000'000;
// Of all the steps that a scenario's repeats and schedules stand for.
inline constexpr int kMaxRepeats = 200'000;

// The nodes NAME-0, NAME-1, ...
struct NodeGroup {
  std::string NodeName(int ordinal) const { return node.name + "-" + std::to_string(ordinal); }

  NodeSpec node;
  int count = 1;
};

// When a Job counts a deleted pod as failed.
enum class PodReplacement : std::uint8_t { kTerminatingOrFailed, kFailed };
inline constexpr auto kPodReplacements =
    NameEnum<PodReplacement>("podReplacementPolicy", "TerminatingOrFailed", "Failed");

struct JobPolicy {
  bool operator==(const JobPolicy&) const = default;

  // The Job fails once more pods than this have failed.
  int backoff_limit = 6;
  PodReplacement replacement = PodReplacement::kTerminatingOrFailed;
  // The Job fails this long after its first pod was created.
  std::optional<Duration> deadline;
};

struct Submit {
  // How many pods its step creates.
  int CountAtFirst() const { return driver.empty() && !MayBeHeldBack() ? CountAtOnce() : 0; }
  int CountAtOnce() const { return std::min(count, ordered ? 1 : count); }
  // Its step only tells its controller, which creates the pods when other submits allow it.
  bool MayBeHeldBack() const { return !needs.empty() || !series.empty(); }
  // The names of the other submits that it refers to.
  std::vector<std::string*> References() {
    std::vector<std::string*> names = {&driver, &ends_with};
    std::erase_if(names, [](const std::string* name) { return name->empty(); });
    for (std::string& name : needs) names.push_back(&name);
    return names;
  }
  bool IsJob() const { return pod.recreate && pod.controller == Controller::kJob; }

  PodSpec pod;
  int count = 1;
  // The node that each pod is already on, if any.
  std::vector<std::string> running;
  // Each that succeeds is followed by a new one, until there have been this many.
  int completions = 0;
  // Each is created once the one before it runs.
  bool ordered = false;
  // They are created once the pod of this submit runs, and deleted when it ends.
  std::string driver;
  JobPolicy job;
  // They are created once all pods of these submits run.
  std::vector<std::string> needs;
  // They are deleted, and not replaced, once this submit has finished.
  std::string ends_with;
  // The submits of one series do not overlap. A later one takes the place of the one that is under way, or else waits
  // for it: for `start_within` at most, and only until the next one comes.
  std::string series;
  bool replaces = false;
  std::optional<Duration> start_within;
};

}  // namespace ykchaos
