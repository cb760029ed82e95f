// Whole files in and out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace ykchaos {

inline constexpr std::size_t kMaxYamlBytes = std::size_t{16} << 20;

// The path `-` is standard input. Throws InputError, for a file above `limit` too.
std::string ReadTextFile(const std::filesystem::path& path, std::size_t limit = kMaxYamlBytes);

// The name by which messages refer to this path.
inline std::string NameOfInput(const std::string& path) { return path == "-" ? "standard input" : path; }

// Writes the file whole or not at all. It follows a link, and a file that is already there keeps its mode.
// Throws as RefuseIfInput and FailToWrite do.
void WriteTextFile(const std::filesystem::path& path, std::string_view text);

// Throws InputError if the path is at fault, and std::runtime_error if the machine is, as with a full disk.
[[noreturn]] void FailToWrite(const std::filesystem::path& path, std::error_code error);

// From now on every file that this process reads counts as an input, and is never written.
void ProtectInputs();
// For an input that ReadTextFile does not read, such as a program.
void NoteInput(const std::filesystem::path& path);
// Throws InputError if `output` is an input under any name: its own, a link or a hard link.
void RefuseIfInput(const std::filesystem::path& output);

}  // namespace ykchaos
