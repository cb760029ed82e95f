#include "harness/scenario/yaml_document.h"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "core/model/errors.h"
#include "core/model/text.h"

namespace ykchaos {

namespace {

// yaml-cpp's words for these slips do not name them.
std::string CauseOnLine(const std::string& text, const YAML::Exception& error) {
  const std::vector<std::string_view> lines = Split(text, '\n');
  const auto number = static_cast<std::size_t>(error.mark.line);
  if (number >= lines.size()) return error.msg;
  const std::string_view line = lines[number];
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos)
    return "it is indented with a tab; use spaces";
  if (line.starts_with("```")) return "this is a Markdown fence; remove it";
  if (const std::size_t space = text.find("\u00a0"); space != std::string::npos) {
    return fmt::format("{}; line {} has a no-break space, where YAML needs a plain one", error.msg,
                       std::ranges::count(std::string_view(text).substr(0, space), '\n') + 1);
  }
  return error.msg;
}

}  // namespace

class YamlFile::Builder : public YAML::EventHandler {
 public:
  explicit Builder(YamlFile& file) : file_(file) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp 0.7 can start empty documents for ever at a stray `,` without reading on.
    if (std::exchange(document_start_, mark.pos) == mark.pos) Fail(mark.line + 1, "is not valid YAML here");
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { Finish(Make(mark, Kind::kNull), anchor); }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    YamlNode& node = Make(mark, Kind::kScalar);
    node.text = value;
    node.quoted = tag == "!" || tag.ends_with(":str");
    Finish(node, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An anchor is listed only once its node is complete.
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) Fail(mark.line + 1, "this alias refers to a node that contains it");
    Count(mark, target->second->size, target->second->height);
    Attach(*target->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({&Make(mark, Kind::kSequence), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({&Make(mark, Kind::kMap), anchor});
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  using Kind = YamlNode::Kind;
  struct Open {
    YamlNode* node;
    YAML::anchor_t anchor;
  };

  [[noreturn]] void Fail(int line, std::string_view cause) const { throw InputError({file_.name_, line}, cause); }

  void Count(const YAML::Mark& mark, std::size_t size, int height) {
    expanded_ += size;
    if (expanded_ > kMaxYamlNodes) {
      Fail(mark.line + 1, fmt::format("has more than {} YAML nodes once aliases are expanded", kMaxYamlNodes));
    }
    if (static_cast<int>(open_.size()) + height > kMaxYamlDepth) {
      Fail(mark.line + 1, fmt::format("is nested more than {} levels deep", kMaxYamlDepth));
    }
  }

  YamlNode& Make(const YAML::Mark& mark, Kind kind) {
    Count(mark, 1, 1);
    return file_.nodes_.emplace_back(YamlNode{.kind = kind, .line = mark.line + 1});
  }

  void Attach(const YamlNode& node) {
    if (open_.empty()) {
      if (node.kind != Kind::kNull) file_.documents_.push_back(&node);
      return;
    }
    YamlNode& parent = *open_.back().node;
    parent.items.push_back(&node);
    parent.size += node.size;
    parent.height = std::max(parent.height, node.height + 1);
  }

  void Finish(const YamlNode& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
    Attach(node);
  }

  void Close() {
    const Open closed = open_.back();
    open_.pop_back();
    if (closed.node->kind == Kind::kMap) PairUp(*closed.node);
    Finish(*closed.node, closed.anchor);
  }

  // A map's own keys win over merged ones, and an earlier merged map over a later one.
  void PairUp(YamlNode& map) const {
    std::map<std::string_view, int> lines;
    std::vector<const YamlNode*> merged;
    const std::vector<const YamlNode*> items = std::exchange(map.items, {});
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const YamlNode& key = *items[i];
      const YamlNode& value = *items[i + 1];
      if (key.kind != Kind::kScalar) Fail(key.line, "a key must be plain text; is this an unrendered template?");
      if (const auto [first, is_new] = lines.emplace(key.text, key.line); !is_new) {
        Fail(key.line, fmt::format("the key '{:.80}' is already given on line {}", key.text, first->second));
      }
      if (key.text != "<<" || key.quoted) {
        map.entries.emplace_back(&key, &value);
      } else {
        merged = value.kind == Kind::kSequence ? value.items : std::vector{&value};
      }
    }
    for (const YamlNode* source : merged) {
      if (source->kind != Kind::kMap) Fail(map.line, "<< takes a map or a list of maps");
      for (const auto& entry : source->entries) {
        if (lines.emplace(entry.first->text, entry.first->line).second) map.entries.push_back(entry);
      }
    }
  }

  YamlFile& file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, const YamlNode*> anchors_;
  std::size_t expanded_ = 0;
  int document_start_ = -1;
};

YamlFile::YamlFile(std::string text, std::string name) : name_(std::move(name)) {
  // YAML takes a lone carriage return for a line break, and yaml-cpp does not.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::istringstream stream(text);
  Builder builder(*this);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    throw InputError({name_, error.mark.line + 1}, "is not valid YAML: " + CauseOnLine(text, error));
  }
}

}  // namespace ykchaos
