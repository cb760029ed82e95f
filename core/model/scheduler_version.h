// Which build of YuniKorn a run was played on.
#pragma once

#include <string>

namespace ykchaos {

// A field is empty where the binary does not say.
struct SchedulerVersion {
  bool operator==(const SchedulerVersion&) const = default;
  // For people: "1.9.0 (shim 1a59488d09e8, core 55f14ec5)".
  std::string Describe() const;

  std::string release;
  // The commit of each repository, or else the version of its Go module.
  std::string shim;
  std::string core;
  std::string scheduler_interface;
};

}  // namespace ykchaos
