// One setting of a queue config, as something to blame.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "oracles/promised_queues.h"

namespace ykchaos {

struct Setting {
  enum class Kind : std::uint8_t {
    kPreemptionOff,
    // The key is the property's name.
    kProperty,
    // The key of these is a resource type.
    kMax,
    kGuarantee,
    kTypeLeftOut,
    kMisspeltType,
    kTinyGuarantee,
    kTinyMax,
    kMaxApplications,
    // The key is the limit's place in its queue's list.
    kLimit,
    kAcl,
    kPlacementRules,
    kName,
  };
  auto operator<=>(const Setting&) const = default;

  int line = 0;
  Kind kind{};
  // The configured queue that it is written in.
  std::string queue;
  bool in_template = false;
  std::string key;
  // In words: "preemption.policy: disabled on root.batch".
  std::string text;
};

// A setting that holds for `queue`, which may be a dynamic leaf. `what` opens its text, and `line_key` is its key in
// QueueQuota::lines.
Setting QuotaSetting(const PromisedQueue& queue, Setting::Kind kind, const std::string& key,
                     const std::string& line_key, const std::string& what);

// A property that `queue` has. If it inherits it, the setting is the ancestor's.
Setting PropertySetting(const PromisedQueue& queue, const std::string& key);

}  // namespace ykchaos
