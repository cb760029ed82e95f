#include "harness/real/child_process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <limits>
#include <system_error>

#include <fmt/core.h>

#include "core/base/text_file.h"
#include "harness/real/isolation.h"

namespace ykchaos {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool Redirect(int stream, const char* path, int flags) {
  const int file = open(path, flags | O_CLOEXEC, 0600);
  return file >= 0 && dup2(file, stream) == stream;
}

// Runs between fork and exec. The group of its own lets a signal also reach a binary that a wrapper script started. A
// restarted scheduler must not hold the connections of the one before open, so other files close.
bool PrepareChild(const char* log) {
  sigset_t none;
  sigemptyset(&none);
  return sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && setpgid(0, 0) == 0 && chdir(kScratchFolder.c_str()) == 0 &&
         Redirect(STDIN_FILENO, "/dev/null", O_RDONLY) && Redirect(STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_APPEND) &&
         dup2(STDOUT_FILENO, STDERR_FILENO) == STDERR_FILENO;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, std::vector<std::string> environment,
                           std::filesystem::path log, const std::function<bool()>& before_exec)
    : log_(std::move(log)) {
  environment.insert(environment.end(), {"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + kScratchFolder.string(),
                                         "TMPDIR=" + kScratchFolder.string()});
  std::vector<std::string> words = command;
  const std::vector<char*> arguments = Pointers(words);
  const std::vector<char*> variables = Pointers(environment);
  std::vector<int> open_files;
  for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd"))
    open_files.push_back(std::stoi(file.path().filename()));
  // It carries errno if the program does not start, and closes if it does.
  std::array<int, 2> failure{};
  if (pipe2(failure.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  pid_ = fork();
  int error = pid_ < 0 ? errno : 0;
  if (pid_ == 0) {
    for (const int file : open_files) {
      if (file > STDERR_FILENO) fcntl(file, F_SETFD, FD_CLOEXEC);
    }
    if (PrepareChild(log_.c_str()) && (!before_exec || before_exec()))
      execve(arguments[0], arguments.data(), variables.data());
    error = errno;
    _exit(write(failure[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  close(failure[1]);
  while (read(failure[0], &error, sizeof error) < 0 && errno == EINTR) continue;
  close(failure[0]);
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

}  // namespace ykchaos
