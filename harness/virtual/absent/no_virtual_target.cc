// Stands in for this folder's library where it cannot be built.
#include <stdexcept>

#include "harness/virtual/virtual.h"

namespace ykchaos {
namespace {

[[noreturn]] void RefuseVirtualTime() {
  throw std::runtime_error(
      "this ykchaos was built without the virtual target, which needs Linux on x86-64 and -DYKCHAOS_LIVE=ON. On other "
      "processors use --target live");
}

}  // namespace

void PrepareVirtualRuns() { RefuseVirtualTime(); }
BinaryRecording PlayVirtual(const Scenario& /*scenario*/, std::uint64_t /*seed*/, const BinaryOptions& /*options*/) {
  RefuseVirtualTime();
}

}  // namespace ykchaos
