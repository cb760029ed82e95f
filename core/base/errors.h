// The ways in which ykchaos gives up: the user's input is bad, or one of our own invariants broke.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ykchaos {

// A place in a user's file. Line 0 means the file as a whole.
struct SourceLine {
  std::string file;
  int line = 0;
};

// A value is wrong, and the code that found out does not know where it was written.
class BadValue : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Bad input, as "file:line: cause".
class InputError : public std::runtime_error {
 public:
  InputError(const SourceLine& where, std::string_view cause);
};

// The cause for a file that a later ykchaos wrote.
std::string NewerFormat(std::string_view format, std::int64_t found, int newest);

[[noreturn]] void InvariantBroken(const char* condition, const char* file, int line);

}  // namespace ykchaos

// Stays on in optimised builds: a simulator with broken books must not report a verdict.
#define YKCHAOS_CHECK(condition) ((condition) ? void() : ::ykchaos::InvariantBroken(#condition, __FILE__, __LINE__))
