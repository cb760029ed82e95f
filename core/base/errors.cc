#include "core/base/errors.h"

#include <fmt/core.h>

namespace ykchaos {

InputError::InputError(const SourceLine& where, std::string_view cause)
    : std::runtime_error(where.line > 0 ? fmt::format("{}:{}: {}", where.file, where.line, cause)
                                        : fmt::format("{}: {}", where.file, cause)) {}

std::string NewerFormat(std::string_view format, std::int64_t found, int newest) {
  return fmt::format("this is {} format version {}, and this ykchaos reads up to version {}", format, found, newest);
}

void InvariantBroken(const char* condition, const char* file, int line) {
  throw std::logic_error(fmt::format("{}:{}: check failed: {}", file, line, condition));
}

}  // namespace ykchaos
