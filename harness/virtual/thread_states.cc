#include "harness/virtual/thread_states.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <system_error>

#include "core/base/text.h"

namespace ykchaos {

void ThreadStates::OpenThreads() {
  files_.clear();
  std::error_code has_ended;
  for (const auto& thread : std::filesystem::directory_iterator(folder_, has_ended))
    files_.emplace_back(open((thread.path() / "stat").c_str(), O_RDONLY | O_CLOEXEC));
}

bool ThreadStates::AllSleep() {
  // The line is "PID (NAME) STATE ...", and these count from STATE.
  constexpr std::size_t kState = 0, kThreadCount = 17;
  if (files_.empty()) OpenThreads();
  for (const FileDescriptor& file : files_) {
    std::array<char, 1024> bytes;
    const std::string_view line(bytes.data(), std::max<ssize_t>(pread(file.get(), bytes.data(), bytes.size(), 0), 0));
    const std::vector<std::string_view> fields = Split(line.substr(std::min(line.rfind(") ") + 2, line.size())), ' ');
    if (fields.size() <= kThreadCount || ParseNumber<std::size_t>(fields[kThreadCount]) != files_.size()) {
      // A thread has come or gone.
      files_.clear();
      return false;
    }
    // R is running or ready to, and D waits for the disk.
    if (fields[kState] == "R" || fields[kState] == "D") return false;
  }
  return !files_.empty();
}

}  // namespace ykchaos
