// The names that take the place of a cluster's own in an anonymous scenario.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

namespace ykchaos {

// Numbers names in the order in which they come.
class Aliases {
 public:
  explicit Aliases(std::string stem, std::set<std::string> kept = {})
      : stem_(std::move(stem)), kept_(std::move(kept)) {}

  void Replace(std::string& name);

 private:
  std::string stem_;
  std::set<std::string> kept_;
  std::map<std::string, std::string> aliases_;
};

// Placement rules make queue names of users and namespaces, so all of these share one table. It keeps their order.
// One queue name that starts another sets off a defect, so an alias starts another exactly where the names do.
class PlacementAliases {
 public:
  explicit PlacementAliases(const std::set<std::string>& names);

  // The name must be one of `names`.
  void Replace(std::string& name) const;

 private:
  // By the name as a queue would have it.
  std::map<std::string, std::string> aliases_;
};

}  // namespace ykchaos
