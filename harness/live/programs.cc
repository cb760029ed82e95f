// Finds etcd and kube-apiserver.
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/live/live.h"

namespace ykchaos {
namespace {

namespace fs = std::filesystem;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Where ci/install-live puts them, and then PATH.
std::vector<fs::path> SearchPath() {
  const std::string cache = Variable("XDG_CACHE_HOME");
  std::vector<fs::path> folders = {(cache.empty() ? fs::path(Variable("HOME")) / ".cache" : fs::path(cache)) /
                                   "ykchaos/kubernetes/bin"};
  const std::string path = Variable("PATH");
  for (const std::string_view folder : Split(path, ':')) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

fs::path FindProgram(const fs::path& given, const std::string& name) {
  if (!given.empty()) {
    if (IsProgram(given)) return fs::absolute(given);
    throw std::runtime_error(fmt::format("--{} {}: there is no such program", name, given.string()));
  }
  for (const fs::path& folder : SearchPath()) {
    if (IsProgram(folder / name)) return fs::absolute(folder / name);
  }
  throw std::runtime_error(
      fmt::format("{0} is not installed; run ci/install-live (in a package, ykchaos-install-live), put it on PATH, or "
                  "give --{0} PATH",
                  name));
}

}  // namespace

ControlPlanePrograms ControlPlanePrograms::Find(const fs::path& etcd, const fs::path& api_server) {
  return {FindProgram(etcd, "etcd"), FindProgram(api_server, "kube-apiserver")};
}

}  // namespace ykchaos
