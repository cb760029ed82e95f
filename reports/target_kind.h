// The three ways to play a scenario.
#pragma once

#include <cstdint>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class TargetKind : std::uint8_t {
  // Our model of YuniKorn.
  kSim,
  // A real binary, in virtual time and with a simulated API server.
  kVirtual,
  // A real binary, in real time and with a real API server.
  kLive,
};
inline constexpr auto kTargets = NameEnum<TargetKind>("target", "sim", "virtual", "live");

}  // namespace ykchaos
