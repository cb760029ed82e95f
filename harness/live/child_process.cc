#include "harness/live/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <limits>
#include <system_error>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/live/isolation.h"

namespace ykchaos {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, std::vector<std::string> environment,
                           std::filesystem::path log)
    : log_(std::move(log)) {
  environment.insert(environment.end(), {"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + kScratchFolder.string(),
                                         "TMPDIR=" + kScratchFolder.string()});
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&files, kScratchFolder.c_str());
  // A restarted scheduler must not hold the proxy's connections open.
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  // In a group of its own, so that a signal also reaches a binary that a wrapper script started.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<std::string> words = command;
  const int error =
      posix_spawn(&pid_, command[0].c_str(), &files, &attributes, Pointers(words).data(), Pointers(environment).data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

std::optional<std::string> ChildProcess::Ending() {
  int status = 0;
  if (!ending_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    ending_ = WIFEXITED(status) ? fmt::format("exited with status {}", WEXITSTATUS(status))
                                : fmt::format("was killed by signal {}", WTERMSIG(status));
  }
  return ending_;
}

void ChildProcess::Signal(int signal) {
  if (!Ending()) kill(-pid_, signal);
}

void ChildProcess::KillAndWait() {
  Signal(SIGKILL);
  if (!ending_) waitpid(pid_, nullptr, 0);
  ending_ = "was stopped";
}

std::string ChildProcess::Log() const { return ReadTextFile(log_, std::numeric_limits<std::size_t>::max()); }

std::string LastLines(const std::string& text, std::size_t count) {
  constexpr std::size_t kWidest = 400;
  const std::vector<std::string_view> lines = Split(Trim(text), '\n');
  std::vector<std::string> last;
  for (const std::string_view line : std::span(lines).last(std::min(count, lines.size())))
    last.emplace_back(line.substr(0, kWidest));
  return Join(last, "\n");
}

}  // namespace ykchaos
