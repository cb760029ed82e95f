// The program as a user runs it, in an empty folder.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "core/base/text_file.h"

namespace ykchaos {

class Program : public testing::Test {
 protected:
  Program() {
    std::string pattern = testing::TempDir() + "ykchaos-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  ~Program() override { std::filesystem::remove_all(folder_); }

  int Shell(const std::string& command) {
    const std::string line = "cd '" + folder_.string() + "' && PATH='" +
                             std::filesystem::path(YKCHAOS_PROGRAM).parent_path().string() + "':$PATH && { " + command +
                             "\n} >out 2>err";
    const int status = std::system(line.c_str());
    out_ = Read("out");
    err_ = Read("err");
    return WEXITSTATUS(status);
  }

  std::string Read(const std::string& name) const { return ReadTextFile(folder_ / name); }
  void Write(const std::string& name, const std::string& text) const { WriteTextFile(folder_ / name, text); }

  std::filesystem::path folder_;
  std::string out_;
  std::string err_;
};

}  // namespace ykchaos
