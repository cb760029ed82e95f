#include "core/base/json_syntax.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

std::string WhyItIsNoJson(std::string_view text, std::string_view what) {
  if (text.empty()) return fmt::format("is empty, and should hold {}", what);
  if (text.starts_with('<'))
    return fmt::format("is an HTML page, and not {}; the request was probably refused, or went to the web UI's port",
                       what);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return "is UTF-16, as PowerShell's > writes it; save it as UTF-8";
  if (text.starts_with("\x1f\x8b")) return "is compressed with gzip; unpack it first";
  if (text.starts_with('{')) return "";
  return fmt::format("is not {}, which is a JSON object; it begins '{}'", what,
                     text.substr(0, std::min<std::size_t>(text.find_first_of("\r\n"), 60)));
}

class SyntaxCheck final : public nlohmann::json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::string& file, std::string_view what)
      : text_(text), file_(file), what_(what) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return Descend(1); }
  bool end_object() override { return Descend(-1); }
  bool start_array(std::size_t /*size*/) override { return Descend(1); }
  bool end_array() override { return Descend(-1); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view before = text_.substr(0, position);
    const auto line = std::ranges::count(before.substr(0, before.find_last_not_of(" \t\r\n")), '\n') + 1;
    // The library's message starts with its own error number, in brackets.
    const std::string_view message = error.what();
    throw InputError({file_, static_cast<int>(line)},
                     position > text_.size()
                         ? fmt::format("is cut short: it ends in the middle of {}", what_)
                         : fmt::format("is not valid JSON: {:.200}", Trim(message.substr(message.find(']') + 1))));
  }

 private:
  bool Descend(int levels) {
    depth_ += levels;
    if (depth_ > kMaxJsonDepth)
      throw InputError({file_}, fmt::format("is nested more than {} levels deep", kMaxJsonDepth));
    return true;
  }

  std::string_view text_;
  const std::string& file_;
  std::string_view what_;
  int depth_ = 0;
};

}  // namespace

void RequireJsonObject(std::string_view text, const std::string& file, std::string_view what) {
  const std::string cause = WhyItIsNoJson(Trim(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0)), what);
  if (!cause.empty()) throw InputError({file, 1}, cause);
  SyntaxCheck check(text, file, what);
  nlohmann::json::sax_parse(text.begin(), text.end(), &check);
}

}  // namespace ykchaos
