// The field `scheduler` of results and recordings, which says what a real binary was built from.
#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "core/model/scheduler_version.h"

namespace ykchaos {

inline nlohmann::ordered_json VersionToJson(const SchedulerVersion& version) {
  return {{"release", version.release},
          {"shim", version.shim},
          {"core", version.core},
          {"schedulerInterface", version.scheduler_interface}};
}

template <typename Json>
std::optional<SchedulerVersion> VersionIn(const Json& owner) {
  if (!owner.contains("scheduler")) return std::nullopt;
  const Json& json = owner["scheduler"];
  return SchedulerVersion{json.at("release"), json.at("shim"), json.at("core"), json.at("schedulerInterface")};
}

}  // namespace ykchaos
