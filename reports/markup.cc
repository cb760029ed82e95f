#include "reports/markup.h"

#include <algorithm>
#include <cctype>

#include <nlohmann/json.hpp>

namespace ykchaos {

std::string Printable(std::string_view text) {
  const bool is_plain = std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
  if (is_plain) return std::string(text);
  std::string valid =
      nlohmann::json::parse(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::ranges::replace_if(
      valid, [](unsigned char letter) { return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t'; }, '?');
  return valid;
}

pugi::xml_node AddElement(pugi::xml_node parent, const char* name, Attributes attributes, std::string_view text) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = Printable(value).c_str();
  if (!text.empty()) element.append_child(pugi::node_pcdata).set_value(Printable(text).c_str());
  return element;
}

}  // namespace ykchaos
