// What core and oracles both say about releases and preemption.
#pragma once

#include <cstdint>

#include "core/base/enum_names.h"
#include "core/base/time.h"

namespace ykchaos {

// The least time between two preemption attempts of one ask.
inline constexpr Duration kPreemptionGap = 15s;

enum class ReleaseType : std::uint8_t { kStoppedByRm, kTimeout, kPreempted, kPlaceholderReplaced };
inline constexpr auto kReleaseTypes =
    NameEnum<ReleaseType>("release type", "STOPPED_BY_RM", "TIMEOUT", "PREEMPTED_BY_SCHEDULER", "PLACEHOLDER_REPLACED");

enum class PreemptionKind : std::uint8_t { kQueue, kRequiredNode, kQuota };
inline constexpr auto kPreemptionKinds = NameEnum<PreemptionKind>("preemption", "queue", "required-node", "quota");

// Why an attempt at queue preemption marked nobody.
enum class AttemptFailure : std::uint8_t { kNone, kGuarantee, kNoNode, kNoVictims, kShortfall };
inline constexpr auto kAttemptFailures = NameEnum<AttemptFailure>(
    "attempt failure", "it did not fail", "its queue has no guarantee left for it",
    "no usable node has victims that make room", "no victim would help", "the victims fall short of it");

}  // namespace ykchaos
