#include "core/scheduler/switches/fixes.h"

namespace ykchaos {

std::vector<Fix> FixSet::Members() const {
  std::vector<Fix> members;
  for (const FixInfo& fix : kFixTable) {
    if (Has(fix.id)) members.push_back(fix.id);
  }
  return members;
}

std::vector<std::string> FixSet::Names() const {
  std::vector<std::string> names;
  for (const Fix fix : Members()) names.emplace_back(kFixes[fix]);
  return names;
}

std::strong_ordering FixSet::operator<=>(const FixSet& other) const {
  for (std::size_t fix = bits_.size(); fix-- > 0;) {
    if (bits_[fix] != other.bits_[fix]) return bits_[fix] <=> other.bits_[fix];
  }
  return std::strong_ordering::equal;
}

FixSet FixesOf(Profile profile) {
  FixSet fixes;
  for (const FixInfo& fix : kFixTable) {
    if (profile == Profile::kFixed && !fix.feature) fixes.Add(fix.id);
  }
  return fixes;
}

}  // namespace ykchaos
