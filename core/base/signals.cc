#include "core/base/signals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

// Clang and GCC mangle a helper of format_to_n differently. This header defines it, so that libfmt need not.
#include <fmt/format.h>

namespace ykchaos {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<const char*> current_scenario = nullptr;
std::atomic<std::uint64_t> current_seed = 0;

void OnInterrupt(int /*signal*/) { interrupted = true; }

void OnCrash(int signal) {
  if (const char* scenario = current_scenario) {
    std::array<char, 512> line;
    const auto end = fmt::format_to_n(line.data(), line.size(), "ykchaos: crashed on {:.300}, seed {}\n", scenario,
                                      current_seed.load());
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), end.size);
  }
  std::raise(signal);
}

void Handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void CatchSignals() {
  for (const int signal : {SIGINT, SIGTERM}) Handle(signal, OnInterrupt, SA_RESTART);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    Handle(signal, OnCrash, static_cast<int>(SA_RESETHAND));
  for (const int signal : {SIGPIPE, SIGXFSZ}) Handle(signal, SIG_IGN, 0);
  // Under nohup the user has asked that the work go on.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) Handle(SIGHUP, OnInterrupt, SA_RESTART);
}

bool Interrupted() { return interrupted; }

CurrentRun::CurrentRun(const std::string& scenario, std::uint64_t seed) {
  current_seed = seed;
  current_scenario = scenario.c_str();
}

CurrentRun::~CurrentRun() { current_scenario = nullptr; }

}  // namespace ykchaos
