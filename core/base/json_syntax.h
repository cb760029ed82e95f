// Says where and why a file that a user gives is not JSON.
#pragma once

#include <string>
#include <string_view>

namespace ykchaos {

// Each level of the queue tree takes two levels of JSON.
inline constexpr int kMaxJsonDepth = 256;

// Throws InputError with the line and the cause, also for nesting that is too deep. `what` is "a state dump".
void RequireJsonObject(std::string_view text, const std::string& file, std::string_view what);

}  // namespace ykchaos
