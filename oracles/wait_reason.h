// Why a pod waits: a cause for programs, and a sentence for its owner.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class WaitCause : std::uint8_t {
  kHeldByShim,
  kNoAsk,
  kGang,
  kTooLargeForLimit,
  kNoSuchNode,
  kNodesClosed,
  kApplicationLimit,
  kUserLimit,
  kQueueMax,
  kNoRoom,
  kVictims,
  kBind,
};
inline constexpr auto kWaitCauses =
    NameEnum<WaitCause>("cause", "held-by-shim", "no-ask", "gang", "too-large-for-limit", "no-such-node",
                        "nodes-closed", "maxapplications", "user-limit", "queue-max", "no-room", "victims", "bind");

struct WaitReason {
  WaitCause cause = WaitCause::kNoAsk;
  std::string text;
  // Its queue's guarantee has room for it, and yet neither waiting nor preemption can ever get it a node.
  bool is_starved = false;
};

}  // namespace ykchaos
