// How each queue fared in a run: how long its pods waited, and what preemption cost it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "core/base/enum_names.h"

namespace ykchaos {

// Times are in seconds. docs/operators.md defines each.
enum class Figure : std::uint8_t {
  kPodCount,
  kStillWaiting,
  kWaitP50,
  kWaitP95,
  kWaitMax,
  kUnderGuarantee,
  kEvictions,
  kLostCpu,
  kLostGpu,
};
inline constexpr auto kFigures =
    NameEnum<Figure>("figure", "pods", "stillWaiting", "waitP50", "waitP95", "waitMax", "underGuaranteeSeconds",
                     "evictions", "lostCpuSeconds", "lostGpuSeconds");

inline bool IsATime(Figure figure) { return figure > Figure::kStillWaiting && figure != Figure::kEvictions; }

struct QueueFigures {
  double& operator[](Figure figure) { return values[static_cast<std::size_t>(figure)]; }
  double operator[](Figure figure) const { return values[static_cast<std::size_t>(figure)]; }

  std::array<double, kFigures.names.size()> values{};
};

// By path. A parent's figures take in all below it.
using FiguresByQueue = std::map<std::string, QueueFigures>;

}  // namespace ykchaos
