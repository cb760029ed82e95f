// Describes the keys of a map in a scenario file, as Go's flag package describes flags: each key has a name, a type,
// and a pointer to the field that holds its value. The reader, the writer, the schema and the shrinker all work from
// such descriptions, so none of them needs to list the keys. The tables themselves are in step_keys.cc.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/yaml_value.h"
#include "core/model/cluster_spec.h"

namespace ykchaos {

class YamlWriter;

// The types that a key can have. A new one needs a Read, a Write and a Schema function in keys.cc.
namespace field {
// clang-format off
struct Flag             { bool* value; };
struct Integer          { int* value; int least; int most; };
struct Text             { std::string* value; };  // May be empty.
struct Texts            { std::vector<std::string>* value; };
struct Name             { std::string* value; };  // One line, which is not empty.
struct NodeName         { std::string* value; };  // Must be a node of the scenario.
struct NodeList         { std::vector<std::string>* value; };
struct PodGlob          { std::string* value; };
struct Span             { Duration* value; };
struct OptionalSpan     { std::optional<Duration>* value; };
struct LabelMap         { Labels* value; };
struct OptionalLabelMap { std::optional<Labels>* value; };
struct TolerationList   { Tolerations* value; };
struct OptionalTaints   { std::optional<Taints>* value; };
struct PortList         { HostPorts* value; };
struct NodeTerms        { NodeAffinity* value; };
struct PodTerms         { std::vector<PodTerm>* value; };
struct SpreadList       { std::vector<TopologySpread>* value; };
// clang-format on

// A key that no type describes. The reader and the writer have code of their own for it. `schema` is its JSON Schema.
struct ByHand {
  std::string_view schema;
};

// Holds one of the types, as a Go interface value would. std::get_if<T> is the type assertion.
using Any =
    std::variant<Flag, Integer, Text, Texts, Name, NodeName, NodeList, PodGlob, Span, OptionalSpan, LabelMap,
                 OptionalLabelMap, TolerationList, OptionalTaints, PortList, NodeTerms, PodTerms, SpreadList, ByHand>;
}  // namespace field

struct Key {
  enum Presence : std::uint8_t {
    kOptional,  // The writer leaves it out when it has its default.
    kWritten,   // A file may leave it out, but the writer never does.
    kRequired,
  };
  // What the shrinker does with an optional key that does not have its default.
  enum Shrinking : std::uint8_t {
    kReset,    // It counts the key against the scenario's simplicity, and tries the default.
    kWeigh,    // It counts the key, but other keys depend on it, so it does not try the default on its own.
    kSpecial,  // It has code of its own for the key, or leaves it alone.
  };

  std::string_view name;
  field::Any field;
  // For the schema, from which editors show it.
  std::string_view description;
  Presence presence = kOptional;
  Shrinking shrinking = kReset;
};
using Keys = std::vector<Key>;

// Refuses keys that are unknown or missing, and fills the fields of the others. The caller must check the node names
// that this appends to `node_names`, once it knows every node.
void ReadKeys(const YamlValue& map, const Keys& keys, std::vector<YamlValue>& node_names);

// The same for a map that has further keys, which the caller checks.
void ReadSomeKeys(const YamlValue& map, const Keys& keys);

// In these three, `usual` is the same key of an object that has the defaults. They ignore a key that is ByHand.
bool IsUsual(const Key& key, const Key& usual);
void ResetKey(const Key& key, const Key& usual);
void WriteKey(YamlWriter& out, const Key& key, const Key& usual);

// The JSON Schema of the key's value, as text.
std::string SchemaOf(const Key& key);

// Every node name, and every glob of pods, that the keys hold.
std::vector<std::string*> NodeNamesIn(const Keys& keys);
std::vector<std::string*> PodGlobsIn(const Keys& keys);

}  // namespace ykchaos
