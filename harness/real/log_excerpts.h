// The parts of a Go program's log that a report quotes. Long lines are cut.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ykchaos {

inline constexpr std::size_t kStackLines = 400;

std::string LastLines(const std::string& text, std::size_t count);

// So many lines from the first `mark` on. Empty if there is none.
std::string Excerpt(const std::string& log, std::string_view mark, std::size_t lines);

// The goroutines that it printed on SIGQUIT. Of the hundreds, those that wait for a lock or are running tell why it
// hangs, and come first. Addresses, and the frames of the runtime and of the locks themselves, are left out.
std::string StacksThatMatter(const std::string& log);

}  // namespace ykchaos
