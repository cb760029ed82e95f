// Whole files in and out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ykchaos {

inline constexpr std::size_t kMaxYamlBytes = std::size_t{16} << 20;

// The path `-` is standard input. Throws InputError, for a file above `limit` too.
std::string ReadTextFile(const std::filesystem::path& path, std::size_t limit = kMaxYamlBytes);

// As messages call it.
inline std::string NameOfInput(const std::string& path) { return path == "-" ? "standard input" : path; }

// Writes the file whole or not at all. Throws InputError.
void WriteTextFile(const std::filesystem::path& path, std::string_view text);

}  // namespace ykchaos
