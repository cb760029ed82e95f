// The driver's or the executors' side of a SparkApplication's spec: its settings, and the size that they come to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/yaml_value.h"
#include "core/model/cluster_spec.h"
#include "core/model/resource_types.h"

namespace ykchaos {

class SparkRole {
 public:
  // `name` is "driver" or "executor".
  SparkRole(const YamlValue& spec, std::string name) : spec_(spec), name_(std::move(name)), own_(spec.Get(name_)) {}

  const std::string& name() const { return name_; }
  const YamlValue& own() const { return own_; }

  // A key of sparkConf. In all of these ROLE stands for the role's name.
  std::optional<YamlValue> Property(std::string_view key) const;
  // The role's field wins over the property.
  std::optional<YamlValue> Setting(std::string_view field, std::string_view property) const;
  // The properties that start so, by the rest of their keys.
  Labels PropertiesUnder(std::string_view prefix) const;

  // What Spark requests for its own container.
  Resources ContainerRequest(ResourceTypes& types) const;
  // What the operator reserves for it in a task group. It goes by the fields, and knows only CPU and memory.
  Resources PlaceholderRequest() const;

 private:
  std::string Key(std::string_view pattern) const;
  std::int64_t Overhead(std::int64_t heap, const std::optional<YamlValue>& factor, std::int64_t least) const;
  std::int64_t MemoryBesideHeap() const;

  YamlValue spec_;
  std::string name_;
  YamlValue own_;
};

}  // namespace ykchaos
