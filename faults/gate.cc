#include "faults/gate.h"

namespace ykchaos {

CallFate CallFate::Under(const FaultSpec* fault) {
  if (fault == nullptr) return {};
  if (fault->effect == Effect::kDelay) return {.held = fault->delay};
  return {fault->delay, fault->effect == Effect::kLostReply, fault->status, fault->retry_after};
}

WatchFate WatchFate::Under(const FaultSpec* fault) {
  if (fault == nullptr) return {};
  return {fault->delay, fault->effect == Effect::kError};
}

}  // namespace ykchaos
