// An open file or socket, closed with its owner.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace ykchaos {

// Passes on the result of a system call. Throws std::system_error if it is negative.
template <typename Result>
Result Checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

class FileDescriptor {
 public:
  explicit FileDescriptor(long number = -1) : number_(static_cast<int>(number)) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor() {
    if (IsOpen()) close(number_);
  }

  bool IsOpen() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace ykchaos
