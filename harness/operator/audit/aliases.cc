#include "harness/operator/audit/aliases.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/placement_policy.h"

namespace ykchaos {

void Aliases::Replace(std::string& name) {
  if (name.empty() || kept_.contains(name)) return;
  name = aliases_.try_emplace(name, stem_ + std::to_string(aliases_.size() + 1)).first->second;
}

PlacementAliases::PlacementAliases(const std::set<std::string>& names) {
  static constexpr std::array kMeaningful = {"*", "root", "default", "nobody", "@recovery@"};
  for (const std::string& name : names) aliases_.try_emplace(QueueNameFor(name));
  aliases_.erase("");
  const std::size_t width = std::to_string(aliases_.size()).size();
  std::vector<std::pair<std::string, std::string>> prefixes;
  std::size_t number = 0;
  for (auto& [name, alias] : aliases_) {
    while (!prefixes.empty() && !name.starts_with(prefixes.back().first)) prefixes.pop_back();
    alias = std::ranges::count(kMeaningful, name) > 0
                ? name
                : fmt::format("{}{:0{}}", prefixes.empty() ? "n" : prefixes.back().second + "x", ++number, width);
    // A fixed rule takes every value that starts with "root" for a full path.
    if (name != "root") prefixes.emplace_back(name, alias);
  }
}

void PlacementAliases::Replace(std::string& name) const {
  if (name.empty()) return;
  // Bob and bob are two users, who share a queue.
  const bool has_capitals = name != Lower(name);
  name = aliases_.at(QueueNameFor(name));
  if (has_capitals && name.starts_with('n')) name[0] = 'N';
}

}  // namespace ykchaos
