#include "harness/real/api_path.h"

#include <charconv>
#include <span>
#include <vector>

#include "core/base/text.h"

namespace ykchaos {
namespace {

std::string Unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i] == '+' ? ' ' : text[i];
    if (text[i] == '%' && i + 2 < text.size()) {
      std::from_chars(&text[i + 1], &text[i + 2] + 1, byte, 16);
      i += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

}  // namespace

ApiPath ApiPath::Parse(std::string_view target) {
  ApiPath path;
  const std::size_t question_mark = target.find('?');
  if (question_mark != std::string_view::npos) {
    for (const std::string_view pair : Split(target.substr(question_mark + 1), '&')) {
      const std::size_t equals = pair.find('=');
      if (equals != std::string_view::npos)
        path.query[std::string(pair.substr(0, equals))] = Unescaped(pair.substr(equals + 1));
    }
  }
  const std::vector<std::string_view> all_parts = Split(target.substr(0, question_mark), '/');
  std::span<const std::string_view> parts = all_parts;
  if (parts.size() >= 3 && parts[1] == "api") {
    path.api_version = parts[2];
    parts = parts.subspan(3);
  } else if (parts.size() >= 4 && parts[1] == "apis") {
    path.api_version = std::string(parts[2]) + "/" + std::string(parts[3]);
    parts = parts.subspan(4);
  } else {
    return path;
  }
  if (parts.size() > 2 && parts[0] == "namespaces") {
    path.name_space = parts[1];
    parts = parts.subspan(2);
  }
  if (parts.size() > 3) return {};
  if (!parts.empty()) path.resource = parts[0];
  if (parts.size() > 1) path.name = parts[1];
  if (parts.size() > 2) path.subresource = parts[2];
  return path;
}

std::string ApiPath::Parameter(const std::string& key) const {
  const auto found = query.find(key);
  return found == query.end() ? "" : found->second;
}

}  // namespace ykchaos
