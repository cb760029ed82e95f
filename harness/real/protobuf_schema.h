// The fields of the Kubernetes objects that a scheduler sends, with their numbers in Kubernetes' generated.proto files.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace ykchaos {

struct ProtobufField {
  // Its name in JSON.
  std::string_view name;
  // The name of a message, or one of: string, int, bool, time, microtime, strings (a map), quantities (a map), skip.
  std::string_view type;
  bool repeated = false;
  // Go sends a plain field even when it is zero, and its JSON then leaves it out. A pointer is sent only when set.
  bool is_pointer = false;
};

using ProtobufMessage = std::map<std::uint32_t, ProtobufField>;

// Null for a message that is not in the table.
const ProtobufMessage* FindProtobufMessage(std::string_view name);

}  // namespace ykchaos
