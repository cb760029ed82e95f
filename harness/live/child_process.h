// One of the programs of a live run, with its output in a log file. It is never killed implicitly: it ends with the
// run's PID namespace.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ykchaos {

class ChildProcess {
 public:
  // It gets `environment` and a home in the scratch folder, and nothing of the user's. The log is appended to.
  ChildProcess(const std::vector<std::string>& command, std::vector<std::string> environment,
               std::filesystem::path log);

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

std::string LastLines(const std::string& text, std::size_t count);

}  // namespace ykchaos
