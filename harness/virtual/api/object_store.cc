#include "harness/virtual/api/object_store.h"

#include <utility>

#include "core/base/json_fields.h"

namespace ykchaos {

StoredObject ObjectStore::Find(const ResourceKind& kind, const std::string& name_space, const std::string& name) const {
  const auto found = TableOf(kind).objects.find(name_space + "/" + name);
  return found == TableOf(kind).objects.end() ? nullptr : found->second;
}

StoredObject ObjectStore::Write(const ResourceKind& kind, nlohmann::json object, bool is_removal) {
  // A watch that starts further back is told to list afresh, as the real server's cache of changes has it.
  constexpr std::size_t kLongestLog = 4096;
  nlohmann::json& metadata = object["metadata"];
  metadata["resourceVersion"] = std::to_string(++version_);
  const std::string key = TextField(metadata, "namespace") + "/" + TextField(metadata, "name");
  StoredObject stored = std::make_shared<const nlohmann::json>(std::move(object));

  Table& table = tables_[&kind - kResourceKinds.data()];
  table.changes.push_back({version_, std::exchange(table.objects[key], stored), stored, is_removal});
  if (is_removal) table.objects.erase(key);
  if (table.changes.size() > kLongestLog) {
    table.forgotten = table.changes.front().version;
    table.changes.pop_front();
  }
  return stored;
}

}  // namespace ykchaos
