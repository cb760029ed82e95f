#include "harness/real/isolation.h"

#include <fcntl.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>

#include "core/base/signals.h"

namespace ykchaos {
namespace {

// The last byte of the reply says what the rest is. A reply that was cut short has neither.
constexpr char kResultMark = '\1';
constexpr char kErrorMark = '\2';

void Insist(bool done, const char* step) {
  if (done) return;
  throw std::runtime_error(fmt::format(
      "cannot isolate the run ({}: {}). YuniKorn listens on every interface, so ykchaos does not run it on the host's "
      "network. Allow unprivileged user namespaces: on Ubuntu 24.04 `sudo sysctl "
      "kernel.apparmor_restrict_unprivileged_userns=0`, elsewhere `sudo sysctl user.max_user_namespaces=15000`, and in "
      "Docker `--security-opt seccomp=unconfined --security-opt apparmor=unconfined`",
      step, std::generic_category().message(errno)));
}

void WriteProcFile(const char* path, const std::string& text) {
  std::ofstream file(path);
  Insist(static_cast<bool>(file << text << std::flush), path);
}

void EnterNamespaces() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  Insist(unshare(CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWNS) == 0, "unshare");
  WriteProcFile("/proc/self/setgroups", "deny");
  WriteProcFile("/proc/self/uid_map", fmt::format("0 {} 1", user));
  WriteProcFile("/proc/self/gid_map", fmt::format("0 {} 1", group));
  Insist(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0, "making mounts private");
  Insist(mount("tmpfs", kScratchFolder.c_str(), "tmpfs", 0, "mode=700") == 0, "mounting a tmpfs");

  const int control = socket(AF_INET, SOCK_DGRAM, 0);
  ifreq loopback = {};
  std::string_view("lo").copy(loopback.ifr_name, 2);
  loopback.ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING;
  Insist(ioctl(control, SIOCSIFFLAGS, &loopback) == 0, "bringing up loopback");
  close(control);
}

// The signal is lost if the parent died before it was asked for. The reply pipe then has no reader.
void DieWithParent(int reply) {
  Insist(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl");
  pollfd pipe = {reply, 0, 0};
  if (poll(&pipe, 1, 0) != 0) _exit(1);
}

[[noreturn]] void ReplyAndExit(int reply, std::string text, char mark) {
  text += mark;
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t written = write(reply, rest.data(), rest.size());
    if (written <= 0) break;
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
  _exit(0);
}

// A new PID namespace holds only the children of the process that made it, so there are two forks.
[[noreturn]] void RunOuter(int reply, const std::function<std::string()>& body) {
  try {
    // Ctrl-C is for the parent, which ends the run by killing this process.
    setsid();
    EnterNamespaces();
    DieWithParent(reply);
    const pid_t first = fork();
    Insist(first >= 0, "fork");
    if (first > 0) {
      waitpid(first, nullptr, 0);
      _exit(0);
    }
    DieWithParent(reply);
    ReplyAndExit(reply, body(), kResultMark);
  } catch (const std::exception& error) {
    ReplyAndExit(reply, error.what(), kErrorMark);
  }
}

std::string ReadUntilClosed(int pipe, pid_t writer) {
  std::string text;
  std::array<char, 1 << 16> chunk;
  while (true) {
    // The pipe closes only once PID 1 has gone too.
    if (Interrupted()) kill(writer, SIGKILL);
    pollfd readable = {pipe, POLLIN, 0};
    if (poll(&readable, 1, 100) <= 0) continue;
    const ssize_t size = read(pipe, chunk.data(), chunk.size());
    if (size <= 0) return text;
    text.append(chunk.data(), static_cast<std::size_t>(size));
  }
}

}  // namespace

std::string RunIsolated(const std::function<std::string()>& body) {
  std::array<int, 2> ends{};
  Insist(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe");
  const pid_t outer = fork();
  Insist(outer >= 0, "fork");
  if (outer == 0) {
    close(ends[0]);
    RunOuter(ends[1], body);
  }
  close(ends[1]);
  std::string reply = ReadUntilClosed(ends[0], outer);
  close(ends[0]);
  waitpid(outer, nullptr, 0);

  if (reply.empty() || (reply.back() != kResultMark && reply.back() != kErrorMark)) {
    throw std::runtime_error("the process of an isolated run died");
  }
  const bool failed = reply.back() == kErrorMark;
  reply.pop_back();
  if (failed) throw std::runtime_error(reply);
  return reply;
}

}  // namespace ykchaos
