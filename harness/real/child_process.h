// One of the programs of an isolated run, with its output in a log file. It is never killed implicitly: it ends with
// the run's PID namespace.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ykchaos {

class ChildProcess {
 public:
  // It gets `environment` and a home in the scratch folder, and nothing of the user's. The log is appended to.
  // `before_exec` runs in the new process, where only the standard streams would stay open. It returns false, with
  // errno set, if it fails, and may use nothing that takes a lock.
  ChildProcess(const std::vector<std::string>& command, std::vector<std::string> environment, std::filesystem::path log,
               const std::function<bool()>& before_exec = {});

  pid_t pid() const { return pid_; }

  // How it ended, in words. None while it runs.
  std::optional<std::string> Ending();
  void Signal(int signal);
  void KillAndWait();

  std::string Log() const;

 private:
  pid_t pid_ = 0;
  std::filesystem::path log_;
  std::optional<std::string> ending_;
};

}  // namespace ykchaos
