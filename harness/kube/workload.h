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
  int CountAtFirst() const { return driver.empty() ? std::min(count, ordered ? 1 : count) : 0; }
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
};

}  // namespace ykchaos
