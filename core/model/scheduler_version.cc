#include "core/model/scheduler_version.h"

#include <vector>

#include "core/base/text.h"

namespace ykchaos {

std::string SchedulerVersion::Describe() const {
  std::vector<std::string> commits;
  if (!shim.empty()) commits.push_back("shim " + shim);
  if (!core.empty()) commits.push_back("core " + core);
  if (!scheduler_interface.empty()) commits.push_back("scheduler interface " + scheduler_interface);
  const std::string name = release.empty() ? "of an unknown release" : release;
  return commits.empty() ? name : name + " (" + Join(commits) + ")";
}

}  // namespace ykchaos
