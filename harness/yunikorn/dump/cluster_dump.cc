#include "harness/yunikorn/dump/cluster_dump.h"

#include "core/base/draws.h"
#include "core/base/text_file.h"

namespace ykchaos {

const Resources* Pool::Amounts(const Resources& amounts) {
  std::uint64_t key = 0;
  for (const ResourceType type : amounts.types()) key = Combine(Combine(key, type), amounts[type]);
  for (auto [same, end] = amounts_.equal_range(key); same != end; ++same) {
    if (same->second == amounts) return &same->second;
  }
  return &amounts_.emplace(key, amounts)->second;
}

CoreNode DumpNode::Totals(const ResourceTypes& types) const {
  const auto known = [&](const NamedAmounts& named) {
    Resources amounts;
    for (const auto& [type_name, amount] : named) {
      if (const std::optional<ResourceType> type = types.Find(type_name)) amounts.Set(*type, amount);
    }
    return amounts;
  };
  return {true, is_schedulable, known(capacity), allocated, occupied, known(available)};
}

std::unique_ptr<ClusterDump> LoadClusterDump(const std::string& dump_file, const std::string& pods_file) {
  std::unique_ptr<ClusterDump> dump = ParseClusterDump(ReadTextFile(dump_file, kMaxDumpBytes), NameOfInput(dump_file));
  if (!pods_file.empty()) AddPodList(*dump, ReadTextFile(pods_file, kMaxDumpBytes), NameOfInput(pods_file));
  return dump;
}

}  // namespace ykchaos
