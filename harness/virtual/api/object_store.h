// What etcd is to the real API server: the objects, each with a resource version, and a log of the latest changes.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>

#include <nlohmann/json.hpp>

#include "harness/virtual/api/resource_kinds.h"

namespace ykchaos {

// A stored object never changes. A write stores a new one.
using StoredObject = std::shared_ptr<const nlohmann::json>;

class ObjectStore {
 public:
  struct Change {
    std::uint64_t version;
    // Null before a create.
    StoredObject before;
    StoredObject after;
    bool is_removal;
  };
  struct Table {
    // By "NAMESPACE/NAME", which is the order of a list.
    std::map<std::string, StoredObject> objects;
    std::deque<Change> changes;
    // The changes up to this version are no longer in the log.
    std::uint64_t forgotten = 0;
  };

  std::uint64_t version() const { return version_; }
  const Table& TableOf(const ResourceKind& kind) const { return tables_[&kind - kResourceKinds.data()]; }
  // Null if there is none.
  StoredObject Find(const ResourceKind& kind, const std::string& name_space, const std::string& name) const;

  // Gives the object the next resource version. With `is_removal` that is its last.
  StoredObject Write(const ResourceKind& kind, nlohmann::json object, bool is_removal = false);

 private:
  std::uint64_t version_ = 1;
  std::array<Table, kResourceKinds.size()> tables_;
};

}  // namespace ykchaos
