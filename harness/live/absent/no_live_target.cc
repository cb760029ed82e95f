// Stands in for this folder's library in a build without the live target.
#include <cstdint>
#include <filesystem>
#include <stdexcept>

#include "harness/live/live.h"

namespace ykchaos {
namespace {

[[noreturn]] void RefuseToPlayLive() {
  throw std::runtime_error("this ykchaos was built without the live target, which needs Linux and -DYKCHAOS_LIVE=ON");
}

}  // namespace

LivePrograms LivePrograms::Find(const std::filesystem::path& /*scheduler*/, const std::filesystem::path& /*etcd*/,
                                const std::filesystem::path& /*api_server*/) {
  RefuseToPlayLive();
}
void RequirePlayableLive(const Scenario& /*scenario*/) { RefuseToPlayLive(); }
void PrepareLiveRuns() { RefuseToPlayLive(); }
LiveRecording PlayLive(const Scenario& /*scenario*/, std::uint64_t /*seed*/, const LiveOptions& /*options*/) {
  RefuseToPlayLive();
}

}  // namespace ykchaos
