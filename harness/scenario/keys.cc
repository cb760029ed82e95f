#include "harness/scenario/keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/yaml_writer.h"
#include "harness/scenario/relation_fields.h"
#include "harness/scenario/scenario_fields.h"

namespace ykchaos {
namespace field {
namespace {

// Each of these functions has one overload for each type. std::visit picks the overload, as a type switch does in Go.

void Read(Flag to, const YamlValue& yaml) { *to.value = yaml.Bool(); }
void Read(Integer to, const YamlValue& yaml) { *to.value = static_cast<int>(yaml.Integer(to.least, to.most)); }
void Read(Text to, const YamlValue& yaml) { *to.value = Trim(yaml.Text()); }
void Read(Texts to, const YamlValue& yaml) { *to.value = yaml.Texts(); }
void Read(Name to, const YamlValue& yaml) { *to.value = yaml.Name(); }
void Read(NodeName to, const YamlValue& yaml) { *to.value = yaml.Name(); }
void Read(NodeList to, const YamlValue& yaml) {
  for (const YamlValue& item : yaml.Items()) to.value->push_back(item.Name());
}
void Read(PodGlob to, const YamlValue& yaml) { *to.value = yaml.Name(); }
void Read(Span to, const YamlValue& yaml) { *to.value = ReadDuration(yaml); }
void Read(OptionalSpan to, const YamlValue& yaml) { *to.value = ReadDuration(yaml); }
void Read(LabelMap to, const YamlValue& yaml) {
  for (const YamlValue& entry : yaml.Entries()) to.value->emplace(entry.key(), entry.Text());
}
void Read(TolerationList to, const YamlValue& yaml) { *to.value = ReadTolerations(yaml.Items()); }
void Read(OptionalLabelMap to, const YamlValue& yaml) { Read(LabelMap{&to.value->emplace()}, yaml); }
void Read(OptionalTaints to, const YamlValue& yaml) { *to.value = ReadTaints(yaml.Items()); }
void Read(PortList to, const YamlValue& yaml) {
  for (const YamlValue& item : yaml.Items()) to.value->insert(item.Parsed(HostPort::Parse));
}
void Read(NodeTerms to, const YamlValue& yaml) { *to.value = ReadNodeAffinity(yaml); }
void Read(PodTerms to, const YamlValue& yaml) { *to.value = ReadPodTerms(yaml); }
void Read(SpreadList to, const YamlValue& yaml) { *to.value = ReadSpreads(yaml); }
void Read(ByHand /*to*/, const YamlValue& /*yaml*/) {}

// This one serves every type that holds a single value.
void Write(auto from, std::string_view key, YamlWriter& out) { out.Field(key, *from.value); }
void Write(Texts from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(NodeList from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(OptionalSpan from, std::string_view key, YamlWriter& out) {
  if (const std::optional<Duration>& span = *from.value) out.Field(key, *span);
}
void Write(LabelMap from, std::string_view key, YamlWriter& out) { out.Pairs(key, *from.value); }
void Write(TolerationList from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(OptionalLabelMap from, std::string_view key, YamlWriter& out) { out.Pairs(key, *from.value); }
void Write(OptionalTaints from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(PortList from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(NodeTerms from, std::string_view key, YamlWriter& out) { out.List(key, *from.value); }
void Write(PodTerms from, std::string_view key, YamlWriter& out) { WritePodTerms(out, key, *from.value); }
void Write(SpreadList from, std::string_view key, YamlWriter& out) { WriteSpreads(out, key, *from.value); }
void Write(ByHand /*from*/, std::string_view /*key*/, YamlWriter& /*out*/) {}

constexpr const char* kNameSchema = R"({"$ref": "#/definitions/name"})";
constexpr const char* kNamesSchema = R"({"type": "array", "items": {"$ref": "#/definitions/name"}})";
constexpr const char* kSpanSchema = R"({"$ref": "#/definitions/duration"})";

std::string Schema(Flag /*type*/) { return R"({"type": "boolean"})"; }
std::string Schema(Integer type) {
  return fmt::format(R"({{"type": "integer", "minimum": {}, "maximum": {}}})", type.least, type.most);
}
std::string Schema(Text /*type*/) { return R"({"type": "string"})"; }
std::string Schema(Texts /*type*/) { return kNamesSchema; }
std::string Schema(Name /*type*/) { return kNameSchema; }
std::string Schema(NodeName /*type*/) { return kNameSchema; }
std::string Schema(NodeList /*type*/) { return kNamesSchema; }
std::string Schema(PodGlob /*type*/) { return kNameSchema; }
std::string Schema(Span /*type*/) { return kSpanSchema; }
std::string Schema(OptionalSpan /*type*/) { return kSpanSchema; }
std::string Schema(LabelMap /*type*/) { return R"({"$ref": "#/definitions/labels"})"; }
std::string Schema(TolerationList /*type*/) { return kNamesSchema; }
std::string Schema(OptionalLabelMap /*type*/) { return Schema(LabelMap{}); }
std::string Schema(OptionalTaints /*type*/) { return kNamesSchema; }
std::string Schema(PortList /*type*/) { return kNamesSchema; }
std::string Schema(NodeTerms /*type*/) { return R"({"$ref": "#/definitions/nodeAffinity"})"; }
std::string Schema(PodTerms /*type*/) { return R"({"$ref": "#/definitions/podTerms"})"; }
std::string Schema(SpreadList /*type*/) { return R"({"$ref": "#/definitions/spreads"})"; }
std::string Schema(ByHand type) { return std::string(type.schema); }

// `other` has the same type as `own`.
bool Equal(auto own, const Any& other) { return *own.value == *std::get<decltype(own)>(other).value; }
bool Equal(ByHand /*own*/, const Any& /*other*/) { return true; }
void Assign(auto own, const Any& other) { *own.value = *std::get<decltype(own)>(other).value; }
void Assign(ByHand /*own*/, const Any& /*other*/) {}

}  // namespace
}  // namespace field

void ReadKeys(const YamlValue& map, const Keys& keys, std::vector<YamlValue>& node_names) {
  std::vector<std::string_view> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.push_back(key.name);
  map.AllowKeys(names);
  for (const Key& key : keys) {
    if (key.presence == Key::kRequired) map.Get(key.name);
  }
  for (const YamlValue& entry : map.Entries()) {
    if (entry.IsNull()) continue;
    const Key& key = *std::ranges::find(keys, entry.key(), &Key::name);
    std::visit([&](auto to) { field::Read(to, entry); }, key.field);
    if (std::holds_alternative<field::NodeName>(key.field)) node_names.push_back(entry);
    if (std::holds_alternative<field::NodeList>(key.field)) {
      for (const YamlValue& item : entry.Items()) node_names.push_back(item);
    }
  }
}

void ReadSomeKeys(const YamlValue& map, const Keys& keys) {
  for (const Key& key : keys) {
    if (const auto entry = map.Find(key.name)) std::visit([&](auto to) { field::Read(to, *entry); }, key.field);
  }
}

bool IsUsual(const Key& key, const Key& usual) {
  return std::visit([&](auto own) { return field::Equal(own, usual.field); }, key.field);
}

void ResetKey(const Key& key, const Key& usual) {
  std::visit([&](auto own) { field::Assign(own, usual.field); }, key.field);
}

void WriteKey(YamlWriter& out, const Key& key, const Key& usual) {
  if (key.presence == Key::kOptional && IsUsual(key, usual)) return;
  std::visit([&](auto from) { field::Write(from, key.name, out); }, key.field);
}

std::string SchemaOf(const Key& key) {
  return std::visit([](auto type) { return field::Schema(type); }, key.field);
}

std::vector<std::string*> NodeNamesIn(const Keys& keys) {
  std::vector<std::string*> names;
  for (const Key& key : keys) {
    const auto* one = std::get_if<field::NodeName>(&key.field);
    if (one != nullptr && !one->value->empty()) names.push_back(one->value);
    if (const auto* list = std::get_if<field::NodeList>(&key.field)) {
      for (std::string& name : *list->value) names.push_back(&name);
    }
  }
  return names;
}

std::vector<std::string*> PodGlobsIn(const Keys& keys) {
  std::vector<std::string*> globs;
  for (const Key& key : keys) {
    if (const auto* glob = std::get_if<field::PodGlob>(&key.field)) globs.push_back(glob->value);
  }
  return globs;
}

}  // namespace ykchaos
