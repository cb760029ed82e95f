#include "core/model/fixes.h"

namespace ykchaos {

std::vector<std::string> FixSet::Names() const {
  std::vector<std::string> names;
  for (const FixInfo& fix : kFixTable) {
    if (Has(fix.id)) names.emplace_back(fix.name);
  }
  return names;
}

FixSet FixesOf(Profile profile) {
  FixSet fixes;
  for (const FixInfo& fix : kFixTable) {
    if (profile == Profile::kFixed && !fix.feature) fixes.Add(fix.id);
  }
  return fixes;
}

}  // namespace ykchaos
