// The one check of every JSON file that a user gives, before it is read.
#pragma once

#include <string>
#include <string_view>

namespace ykchaos {

// Throws InputError with the line and the cause, also for nesting that is too deep. `what` is "a state dump".
void RequireJsonObject(std::string_view text, const std::string& file, std::string_view what);

}  // namespace ykchaos
