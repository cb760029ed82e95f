// What shim, core and oracles all say about an application.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/model/pod_relations.h"
#include "core/model/resources.h"
#include "core/model/taints.h"

namespace ykchaos {

// What a namespace's annotations set on the dynamic queue that an application of it is placed in.
struct NamespaceQuota {
  bool operator==(const NamespaceQuota&) const = default;
  bool SetsAmounts() const { return !max.IsZero() || !guaranteed.IsZero(); }

  Resources max;
  Resources guaranteed;
  std::uint64_t max_applications = 0;
};

// Who submitted an application. Placement rules, ACLs and limits read this.
struct Submitter {
  // A user with no groups is in one named like the user.
  std::vector<std::string> EffectiveGroups() const { return groups.empty() ? std::vector{user} : groups; }
  bool operator==(const Submitter&) const = default;

  std::string user = "nobody";
  std::vector<std::string> groups;
  std::string name_space = "default";
  // The namespace's parentqueue annotation.
  std::string parent_queue;
  NamespaceQuota quota;
};

struct TaskGroup {
  std::string name;
  int min_member = 1;
  // The request of one placeholder, with `pods: 1`.
  Resources size;
  // Its placeholders' own. None means those of the application's first pod.
  std::optional<Labels> selector;
  std::optional<Tolerations> tolerations;
  std::optional<NodeAffinity> node_affinity;
  // A placeholder has only these, and none of its member's.
  PodRelations relations;
};

enum class GangStyle : std::uint8_t { kSoft, kHard };
inline constexpr auto kGangStyles = NameEnum<GangStyle>("gang style", "Soft", "Hard");

inline constexpr int kNoTaskGroup = -1;

struct Gang {
  Duration Timeout() const { return timeout.value_or(15min); }

  // Of all its placeholders.
  Resources Total() const;

  int FindGroup(const std::string& name) const {
    const auto found = std::ranges::find(groups, name, &TaskGroup::name);
    return found == groups.end() ? kNoTaskGroup : static_cast<int>(found - groups.begin());
  }

  std::vector<TaskGroup> groups;
  std::optional<Duration> timeout;
  GangStyle style = GangStyle::kSoft;
};

// From the annotation schedulingPolicyParameters. What cannot be read is left as it is, as in YuniKorn.
void ApplyGangParameters(std::string_view parameters, Gang& gang);

// The core's states, named as its REST API names them.
enum class AppState : std::uint8_t {
  kNew,
  kAccepted,
  kRunning,
  kCompleting,
  kCompleted,
  kResuming,
  kFailing,
  kFailed,
  kRejected,
};
inline constexpr auto kAppStates = NameEnum<AppState>("application state", "New", "Accepted", "Running", "Completing",
                                                      "Completed", "Resuming", "Failing", "Failed", "Rejected");

}  // namespace ykchaos
