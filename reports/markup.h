// What the XML and HTML writers share. Text goes in through these alone, and so stays text.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <pugixml.hpp>

namespace ykchaos {

// Valid UTF-8 with no control character but line breaks and tabs, since XML cannot even escape the others.
std::string Printable(std::string_view text);

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node AddElement(pugi::xml_node parent, const char* name, Attributes attributes = {},
                          std::string_view text = {});

}  // namespace ykchaos
