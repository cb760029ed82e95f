#include "core/base/text_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "core/base/errors.h"

namespace ykchaos {
namespace {

// All names of one file share its device and inode.
using FileIdentity = std::pair<dev_t, ino_t>;

struct ProtectedInputs {
  std::mutex mutex;
  bool is_on = false;
  std::map<FileIdentity, std::string> names;
};

ProtectedInputs& Inputs() {
  static ProtectedInputs inputs;
  return inputs;
}

// None for a terminal or a pipe, which can be read and written without loss.
std::optional<FileIdentity> IdentityOf(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

std::error_code LastErrorCode() { return {errno, std::generic_category()}; }
std::string LastError() { return LastErrorCode().message(); }

// Unlike std::filesystem::canonical, this follows a link to a file that does not exist yet.
std::filesystem::path FollowLinks(const std::filesystem::path& path) {
  constexpr int kMostLinks = 40;
  std::filesystem::path target = path;
  std::error_code absent;
  for (int links = 0; std::filesystem::is_symlink(target, absent); ++links) {
    if (links == kMostLinks) FailToWrite(path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    target = target.parent_path() / std::filesystem::read_symlink(target);
  }
  return target;
}

std::error_code WriteAndClose(int file, std::string_view text) {
  std::error_code error;
  while (!text.empty() && !error) {
    const ssize_t written = write(file, text.data(), text.size());
    if (written < 0) error = LastErrorCode();
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (close(file) != 0 && !error) error = LastErrorCode();
  return error;
}

std::error_code ReplaceFile(const std::filesystem::path& path, std::string_view text) {
  struct stat earlier = {};
  const bool existed = stat(path.c_str(), &earlier) == 0;
  const std::filesystem::path draft = path.parent_path() / fmt::format(".ykchaos-{}.part", getpid());
  // A killed process of the same number may have left one.
  unlink(draft.c_str());
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, existed ? 0600 : 0666);
  if (file < 0) return LastErrorCode();
  if (existed) {
    // Only root can give a file away, but any member of its group can keep the group.
    [[maybe_unused]] const bool is_kept =
        fchown(file, earlier.st_uid, earlier.st_gid) == 0 || fchown(file, static_cast<uid_t>(-1), earlier.st_gid) == 0;
    fchmod(file, earlier.st_mode & 0777);
  }
  std::error_code error = WriteAndClose(file, text);
  if (!error) std::filesystem::rename(draft, path, error);
  if (error) unlink(draft.c_str());
  return error;
}

}  // namespace

std::string ReadTextFile(const std::filesystem::path& path, std::size_t limit) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (!file) throw InputError({path}, "cannot be read: " + LastError());
  NoteInput(path);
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
  RefuseIfInput(path);
  std::error_code error;
  // A device or a pipe must not be replaced, and nor must the file that /dev/stdout leads to.
  const bool is_standard_output = IdentityOf(path) && IdentityOf(path) == IdentityOf("/dev/stdout");
  if (is_standard_output || std::filesystem::is_other(path, error)) {
    const int file = is_standard_output ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
    error = file < 0 ? LastErrorCode() : WriteAndClose(file, text);
  } else {
    error = ReplaceFile(FollowLinks(path), text);
  }
  if (error) FailToWrite(path, error);
}

void FailToWrite(const std::filesystem::path& path, std::error_code error) {
  const std::string cause = "cannot be written: " + error.message();
  for (const int of_the_path : {ENOENT, ENOTDIR, EISDIR, EEXIST, EACCES, EPERM, EROFS, ELOOP, ENAMETOOLONG}) {
    if (error.value() == of_the_path) throw InputError({path}, cause);
  }
  throw std::runtime_error(fmt::format("{}: {}", path.string(), cause));
}

void ProtectInputs() {
  const std::scoped_lock lock(Inputs().mutex);
  Inputs().is_on = true;
}

void NoteInput(const std::filesystem::path& path) {
  const std::scoped_lock lock(Inputs().mutex);
  const std::optional<FileIdentity> identity = IdentityOf(path == "-" ? "/dev/stdin" : path);
  if (!Inputs().is_on || !identity) return;
  if (identity == IdentityOf("/dev/stdout"))
    throw InputError({NameOfInput(path)}, "is an input, and standard output goes to it too; send that elsewhere");
  Inputs().names.try_emplace(*identity, NameOfInput(path));
}

void RefuseIfInput(const std::filesystem::path& output) {
  const std::optional<FileIdentity> identity = IdentityOf(output);
  if (!identity) return;
  const std::scoped_lock lock(Inputs().mutex);
  const auto input = Inputs().names.find(*identity);
  if (input == Inputs().names.end()) return;
  throw InputError({output}, fmt::format("is an input of this command{}, and its output would take that place; give "
                                         "another --out",
                                         input->second == output ? "" : " (as " + input->second + ")"));
}

}  // namespace ykchaos
