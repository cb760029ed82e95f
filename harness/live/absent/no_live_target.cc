// Stands in for this folder's library in a build without the live target.
#include <cstdint>
#include <filesystem>
#include <stdexcept>

#include "harness/live/live.h"

namespace ykchaos {
namespace {

[[noreturn]] void RefuseToPlayLive() {
  throw std::runtime_error(
      "this ykchaos was built without the targets that run a real binary, which need Linux and -DYKCHAOS_LIVE=ON");
}

}  // namespace

ControlPlanePrograms ControlPlanePrograms::Find(const std::filesystem::path& /*etcd*/,
                                                const std::filesystem::path& /*api_server*/) {
  RefuseToPlayLive();
}
std::filesystem::path FindScheduler(const std::filesystem::path& /*path*/) { RefuseToPlayLive(); }
void RequirePlayableOnBinary(const Scenario& /*scenario*/) { RefuseToPlayLive(); }
void RequireKnownToRelease(const Scenario& /*scenario*/, const std::filesystem::path& /*scheduler*/) {
  RefuseToPlayLive();
}
void PrepareLiveRuns() { RefuseToPlayLive(); }
BinaryRecording PlayLive(const Scenario& /*scenario*/, std::uint64_t /*seed*/, const BinaryOptions& /*options*/,
                         const ControlPlanePrograms& /*programs*/) {
  RefuseToPlayLive();
}

}  // namespace ykchaos
