// Warnings on config text that is valid, but probably a mistake. Each is empty if there is nothing to say.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ykchaos {

std::string RemarkOnProperty(std::string_view key, const std::string& value);
std::string RemarkOnAmount(std::string_view type, const std::string& text, std::int64_t amount);

}  // namespace ykchaos
