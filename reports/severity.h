// How much harm a defect does. The names are priorities of YuniKorn's tracker.
#pragma once

#include <cstdint>

#include "core/base/enum_names.h"

namespace ykchaos {

// The worst comes first.
enum class Severity : std::uint8_t { kCritical, kMajor, kMinor };
inline constexpr auto kSeverities = NameEnum<Severity>("severity", "critical", "major", "minor");

}  // namespace ykchaos
