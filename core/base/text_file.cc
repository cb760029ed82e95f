#include "core/base/text_file.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "core/base/errors.h"

namespace ykchaos {
namespace {

std::string LastError() { return std::generic_category().message(errno); }

}  // namespace

std::string ReadTextFile(const std::filesystem::path& path, std::size_t limit) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (!file) throw InputError({path}, "cannot be read: " + LastError());
  // By chunks, because a pipe or a device does not know its size.
  std::string text;
  // A large file must not be copied as the text grows, nor by a parser that wants slack behind it.
  std::error_code has_no_size;
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  const std::string too_large = fmt::format("is larger than the limit of {} MiB", limit >> 20);
  if (!has_no_size && size > limit) throw InputError({path}, too_large);
  if (!has_no_size) text.reserve(size + 1024);
  std::array<char, 1 << 16> chunk;
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > limit) throw InputError({path}, too_large);
  }
  if (file.bad()) throw InputError({path}, "cannot be read: " + LastError());
  return text;
}

void WriteTextFile(const std::filesystem::path& path, std::string_view text) {
  std::error_code absent;
  // A device or a pipe, such as /dev/stdout, must not be replaced.
  if (std::filesystem::is_other(path, absent)) {
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
      throw InputError({path}, "cannot be written: " + LastError());
    return;
  }
  const std::filesystem::path draft = fmt::format("{}.{}.part", path.string(), getpid());
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (!error) std::filesystem::rename(draft, path, error);
  if (!error) return;
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  throw InputError({path}, "cannot be written: " + error.message());
}

}  // namespace ykchaos
