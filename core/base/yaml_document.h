// The one bounded reader for all YAML. It expands aliases and merge keys, and refuses cycles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ykchaos {

inline constexpr int kMaxYamlDepth = 64;
inline constexpr std::size_t kMaxYamlNodes = 1'000'000;

// As Helm and Terraform write them.
inline bool HasTemplatePlaceholder(std::string_view text) {
  return text.find("{{") != std::string_view::npos || text.find("${") != std::string_view::npos;
}

struct YamlNode {
  enum class Kind : std::uint8_t { kNull, kScalar, kSequence, kMap };

  Kind kind = Kind::kNull;
  bool quoted = false;
  // A block after `|`, whose lines are the file's.
  bool literal = false;
  int line = 0;
  std::string text;
  std::vector<const YamlNode*> items;
  // Keys are scalars.
  std::vector<std::pair<const YamlNode*, const YamlNode*>> entries;
  // With aliases expanded.
  std::size_t size = 1;
  std::size_t bytes = 0;
  int height = 1;
};

class YamlFile;

struct YamlOptions {
  // A repeated key is an error, unless this is set. Then its last value counts, as kubectl has it.
  bool takes_repeated_keys = false;
  // With this, each item of the top-level list `items` is handed over and then dropped, and the limits are for one
  // item.
  std::function<void(const YamlFile&, const YamlNode&)> take_item;
};

class YamlFile {
 public:
  // Throws InputError. `name` is only for messages.
  YamlFile(std::string text, std::string name, const YamlOptions& options = {});
  YamlFile(const YamlFile&) = delete;

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  // Empty documents are left out.
  const std::vector<const YamlNode*>& documents() const { return documents_; }
  // One for each repeated key, with its file and line.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  class Builder;

  std::string name_;
  std::string text_;
  std::deque<YamlNode> nodes_;
  std::vector<const YamlNode*> documents_;
  std::vector<std::string> warnings_;
};

}  // namespace ykchaos
