// Runs a function where it can reach nothing and leave nothing behind.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace ykchaos {

// A tmpfs that only the isolated processes see, and that goes with them.
inline const std::filesystem::path kScratchFolder = "/dev/shm";

// Runs `body` as PID 1 of new user, network, PID and mount namespaces with only loopback, and returns what it returns.
// When it returns, or this process dies, the kernel kills all that it started. Forks, so no other thread may exist.
// Throws std::runtime_error with what `body` threw, with the remedy if isolation is refused, or on an interrupt.
std::string RunIsolated(const std::function<std::string()>& body);

}  // namespace ykchaos
