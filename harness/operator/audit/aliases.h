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
// YuniKorn has a defect that shows when one queue's name is a prefix of another's. So one alias is a prefix of another
// exactly when that is true of the real names.
class PlacementAliases {
 public:
  explicit PlacementAliases(const std::set<std::string>& names);

  // The name must be one of `names`.
  void Replace(std::string& name) const;

 private:
  // The key is the queue name that a placement rule would derive from the name.
  std::map<std::string, std::string> aliases_;
};

}  // namespace ykchaos
