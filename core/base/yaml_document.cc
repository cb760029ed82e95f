#include "core/base/yaml_document.h"

#include <yaml.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {

namespace {

constexpr std::size_t kMaxExpandedBytes = std::size_t{64} << 20;

std::string_view ViewOf(const yaml_char_t* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

// libyaml's words for these slips do not name them.
std::string CauseOnLine(const std::string& text, const yaml_parser_t& parser) {
  std::string problem = parser.problem == nullptr ? "out of memory" : parser.problem;
  const auto lines_from = [&](std::size_t number) { return std::views::split(text, '\n') | std::views::drop(number); };
  const std::size_t number = parser.problem_mark.line;
  std::vector<std::string_view> lines;
  for (const auto line :
       lines_from(number - std::min<std::size_t>(number, 2)) | std::views::take(std::min<std::size_t>(number, 2) + 1))
    lines.emplace_back(line.begin(), line.end());
  if (lines.empty()) return problem;
  const std::string_view line = lines.back();
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos)
    return "it is indented with a tab; use spaces";
  for (const std::string_view nearby : lines) {
    if (HasTemplatePlaceholder(nearby)) return "it has an unrendered template placeholder; render the template first";
  }
  if (line.starts_with("```")) return "this is a Markdown fence; remove it";
  if (parser.context != nullptr && std::string_view(parser.context).ends_with("an alias"))
    return "a value that starts with * needs quotes";
  if (const std::size_t space = text.find("\u00a0"); space != std::string::npos) {
    return fmt::format("{}; line {} has a no-break space, where YAML needs a plain one", problem,
                       std::ranges::count(std::string_view(text).substr(0, space), '\n') + 1);
  }
  if (parser.context == nullptr) return problem;
  return fmt::format("{}, {} that starts on line {}", problem, parser.context, parser.context_mark.line + 1);
}

// JSON is YAML, except that it escapes an emoji as two surrogates. This writes those out, and keeps every line.
std::string WithoutSurrogateEscapes(std::string text) {
  if (!Trim(text).starts_with('{')) return text;
  static const LazyRE2 kPair = {R"(\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2})"};
  constexpr std::size_t kPairLength = 12;
  std::string plain;
  std::size_t copied = 0;
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const std::string escapes = text.substr(at, kPairLength);
    if (!RE2::FullMatch(escapes, *kPair)) continue;
    plain.append(text, copied, at - copied).append(nlohmann::json::parse('"' + escapes + '"').get<std::string>());
    copied = at + kPairLength;
    at = copied - 2;
  }
  return plain.append(text, copied);
}

// The events of libyaml, which YuniKorn's own YAML library is a port of. It never looks far ahead.
class YamlEvents {
 public:
  explicit YamlEvents(const YamlFile& file) : file_(file) {
    YKCHAOS_CHECK(yaml_parser_initialize(&parser_) == 1);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(file.text().data()),
                                 file.text().size());
  }
  YamlEvents(const YamlEvents&) = delete;
  ~YamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const yaml_event_t& Next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 1) return event_;
    if (parser_.error == YAML_READER_ERROR) {
      const auto line = std::ranges::count(std::string_view(file_.text()).substr(0, parser_.problem_offset), '\n');
      throw InputError({file_.name(), static_cast<int>(line) + 1},
                       fmt::format("is not text in UTF-8, as YAML must be: {}", parser_.problem));
    }
    throw InputError({file_.name(), static_cast<int>(parser_.problem_mark.line) + 1},
                     "is not valid YAML: " + CauseOnLine(file_.text(), parser_));
  }

 private:
  const YamlFile& file_;
  yaml_parser_t parser_ = {};
  yaml_event_t event_ = {};
};

}  // namespace

class YamlFile::Builder {
 public:
  Builder(YamlFile& file, const YamlOptions& options) : file_(file), options_(options) {}

  // Returns false at the end of the file.
  bool Take(const yaml_event_t& event) {
    line_ = static_cast<int>(event.start_mark.line) + 1;
    switch (event.type) {
      case YAML_DOCUMENT_START_EVENT:
        anchors_.clear();
        break;
      case YAML_SCALAR_EVENT:
        TakeScalar(event);
        break;
      case YAML_ALIAS_EVENT:
        TakeAlias(ViewOf(event.data.alias.anchor));
        break;
      case YAML_SEQUENCE_START_EVENT:
        open_.push_back({&Make(Kind::kSequence), std::string(ViewOf(event.data.sequence_start.anchor))});
        break;
      case YAML_MAPPING_START_EVENT:
        open_.push_back({&Make(Kind::kMap), std::string(ViewOf(event.data.mapping_start.anchor))});
        break;
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        Close();
        break;
      default:
        break;
    }
    return event.type != YAML_STREAM_END_EVENT;
  }

 private:
  using Kind = YamlNode::Kind;
  struct Open {
    YamlNode* node;
    std::string anchor;
  };

  [[noreturn]] void Fail(int line, std::string_view cause) const { throw InputError({file_.name_, line}, cause); }

  void TakeScalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool quoted =
        scalar.tag == nullptr ? scalar.style != YAML_PLAIN_SCALAR_STYLE : ViewOf(scalar.tag).ends_with(":str");
    const bool is_null = !quoted && (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
    YamlNode& node = Make(is_null ? Kind::kNull : Kind::kScalar, text.size());
    if (!is_null) node.text = text;
    node.quoted = quoted;
    node.literal = scalar.style == YAML_LITERAL_SCALAR_STYLE;
    Finish(node, ViewOf(scalar.anchor));
  }

  void TakeAlias(std::string_view anchor) {
    if (std::ranges::count(open_, anchor, &Open::anchor) > 0)
      Fail(line_, "this alias refers to a node that contains it");
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      Fail(line_, fmt::format("there is no anchor '{:.80}' before this alias; a value that starts with * needs quotes",
                              anchor));
    Count(*target->second);
    Attach(*target->second);
  }

  void Count(const YamlNode& node) {
    expanded_ += node.size;
    expanded_bytes_ += node.bytes;
    if (expanded_ > kMaxYamlNodes)
      Fail(line_, fmt::format("has more than {} YAML nodes once aliases are expanded", kMaxYamlNodes));
    if (expanded_bytes_ > kMaxExpandedBytes)
      Fail(line_, fmt::format("has more than {} MiB of text once aliases are expanded", kMaxExpandedBytes >> 20));
    if (static_cast<int>(open_.size()) + node.height > kMaxYamlDepth)
      Fail(line_, fmt::format("is nested more than {} levels deep", kMaxYamlDepth));
  }

  YamlNode& Make(Kind kind, std::size_t bytes = 0) {
    YamlNode& node = file_.nodes_.emplace_back(YamlNode{.kind = kind, .line = line_, .bytes = bytes});
    Count(node);
    return node;
  }

  bool IsInItems() const {
    if (open_.size() != 2 || open_[1].node->kind != Kind::kSequence) return false;
    const std::vector<const YamlNode*>& before = open_[0].node->items;
    return !before.empty() && before.back()->text == "items";
  }

  void HandOver(const YamlNode& item) {
    if (item.kind != Kind::kNull) options_.take_item(file_, item);
    // A later item may refer to an anchor. kubectl writes none.
    if (!anchors_.empty()) return;
    expanded_ -= item.size;
    expanded_bytes_ -= item.bytes;
    while (&file_.nodes_.back() != open_[1].node) file_.nodes_.pop_back();
  }

  void Attach(const YamlNode& node) {
    if (open_.empty()) {
      if (node.kind != Kind::kNull) file_.documents_.push_back(&node);
      return;
    }
    if (options_.take_item && IsInItems()) {
      HandOver(node);
      return;
    }
    YamlNode& parent = *open_.back().node;
    parent.items.push_back(&node);
    parent.size += node.size;
    parent.bytes += node.bytes;
    parent.height = std::max(parent.height, node.height + 1);
  }

  void Finish(const YamlNode& node, std::string_view anchor) {
    if (!anchor.empty()) anchors_[std::string(anchor)] = &node;
    Attach(node);
  }

  void Close() {
    const Open closed = open_.back();
    open_.pop_back();
    if (closed.node->kind == Kind::kMap) PairUp(*closed.node);
    Finish(*closed.node, closed.anchor);
  }

  void NoteRepeated(const YamlNode& earlier, int later_line) const {
    const std::string cause = fmt::format("the key '{:.80}' is already given on line {}", earlier.text, earlier.line);
    if (!options_.takes_repeated_keys) Fail(later_line, cause);
    file_.warnings_.push_back(fmt::format("{}:{}: {}; the last value counts", file_.name_, later_line, cause));
  }

  // A map's own keys win over merged ones, and an earlier merged map over a later one.
  void PairUp(YamlNode& map) const {
    std::map<std::string_view, int> lines;
    std::vector<const YamlNode*> merged;
    const std::vector<const YamlNode*> items = std::exchange(map.items, {});
    // From the last, which is the one that counts if a key is repeated.
    for (std::size_t i = items.size(); i >= 2; i -= 2) {
      const YamlNode& key = *items[i - 2];
      const YamlNode& value = *items[i - 1];
      if (key.kind != Kind::kScalar)
        Fail(key.line, "a key must be plain text; is this an unrendered template placeholder?");
      if (const auto [last, is_new] = lines.emplace(key.text, key.line); !is_new) {
        NoteRepeated(key, last->second);
      } else if (key.text != "<<" || key.quoted) {
        map.entries.emplace_back(&key, &value);
      } else {
        merged = value.kind == Kind::kSequence ? value.items : std::vector{&value};
      }
    }
    std::ranges::reverse(map.entries);
    for (const YamlNode* source : merged) {
      if (source->kind != Kind::kMap) Fail(map.line, "<< takes a map or a list of maps");
      for (const auto& entry : source->entries) {
        if (lines.emplace(entry.first->text, entry.first->line).second) map.entries.push_back(entry);
      }
    }
  }

  YamlFile& file_;
  const YamlOptions& options_;
  std::vector<Open> open_;
  std::map<std::string, const YamlNode*, std::less<>> anchors_;
  std::size_t expanded_ = 0;
  std::size_t expanded_bytes_ = 0;
  int line_ = 1;
};

YamlFile::YamlFile(std::string text, std::string name, const YamlOptions& options)
    : name_(std::move(name)), text_(WithoutSurrogateEscapes(std::move(text))) {
  YamlEvents events(*this);
  Builder builder(*this, options);
  while (builder.Take(events.Next())) {
  }
}

}  // namespace ykchaos
