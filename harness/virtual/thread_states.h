// What the kernel says that the threads of a process are doing.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/virtual/file_descriptor.h"

namespace ykchaos {

class ThreadStates {
 public:
  explicit ThreadStates(const std::filesystem::path& proc_folder) : folder_(proc_folder / "task") {}

  // Whether each was asleep or stopped when it was looked at. They are looked at one after another.
  bool AllSleep();

 private:
  void OpenThreads();

  std::filesystem::path folder_;
  // Each thread's stat file. Opening one costs more than reading it.
  std::vector<FileDescriptor> files_;
};

}  // namespace ykchaos
