// PowerShell's > saves what curl and kubectl print as UTF-16.
#pragma once

#include <string>

namespace ykchaos {

// The text in UTF-8, without a byte order mark. Throws InputError.
std::string AsUtf8(std::string text, const std::string& file);

}  // namespace ykchaos
