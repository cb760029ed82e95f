// Picks the lines of YuniKorn's log that bear on a failure.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ykchaos {

// In the order of the log. First choice are the warnings, and the kinds of line, that `passing_log` lacks; it may be
// empty. Then come the last lines about `pods`, or about anything if there are no pods.
std::vector<std::string> LinesThatMatter(std::string_view log, std::string_view passing_log,
                                         const std::vector<std::string>& pods);

// How many kinds of line `log` has and `other` lacks.
std::size_t CountKindsOnlyIn(std::string_view log, std::string_view other);

}  // namespace ykchaos
