#include "harness/scenario/text_file.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "core/model/errors.h"

namespace ykchaos {
namespace {

std::string LastError() { return std::generic_category().message(errno); }

}  // namespace

std::string ReadTextFile(const std::filesystem::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError({path}, "cannot be read: " + LastError());
  // By chunks, because a pipe or a device does not know its size.
  std::string text;
  std::array<char, 1 << 16> chunk;
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > limit) throw InputError({path}, fmt::format("is larger than the limit of {} MiB", limit >> 20));
  }
  if (file.bad()) throw InputError({path}, "cannot be read: " + LastError());
  return text;
}

void WriteTextFile(const std::filesystem::path& path, std::string_view text) {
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
