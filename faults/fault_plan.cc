#include "faults/fault_plan.h"

#include <fiu-control.h>
#include <fiu.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

// libfiu's callback is given nothing of the call site, so the hit being decided waits here.
struct PendingHit {
  FaultPlan* plan;
  FailPoint point;
  const std::string& object;
  Time now;
  const FaultSpec* fault = nullptr;
};
thread_local PendingHit* pending_hit = nullptr;

// libfiu's table is per process, and a point is looked up fastest by its exact name.
void RegisterFailPoints(external_cb_t* callback) {
  YKCHAOS_CHECK(fiu_init(0) == 0);
  for (const FailPointInfo& point : kFailPointTable) {
    YKCHAOS_CHECK(fiu_enable_external(std::string(point.name).c_str(), 1, nullptr, 0, callback) == 0);
  }
}

}  // namespace

FaultPlan::FaultPlan(std::span<const FaultSpec> faults, Draws draws) : faults_(faults), draws_(draws) {
  static std::once_flag registered;
  std::call_once(registered, RegisterFailPoints, &OnFailPoint);
  for (const FaultSpec& fault : faults) {
    covered_ |= 1U << static_cast<unsigned>(fault.point);
    progress_.push_back({.armed = !fault.after});
  }
}

const FaultSpec* FaultPlan::Hit(FailPoint point, const std::string& object, Time now) {
  PendingHit hit = {this, point, object, now};
  pending_hit = &hit;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the table's names are literals.
  const bool fails = fiu_fail(InfoOf(point).name.data()) != 0;
  pending_hit = nullptr;
  return fails ? hit.fault : nullptr;
}

// noexcept, because after a throw libfiu silently stops firing on this thread.
int FaultPlan::OnFailPoint(const char* /*name*/, int* /*failnum*/, void** /*failinfo*/,
                           unsigned int* /*flags*/) noexcept {
  PendingHit& hit = *pending_hit;
  hit.fault = hit.plan->Decide(hit.point, hit.object, hit.now);
  return hit.fault != nullptr ? 1 : 0;
}

bool FaultPlan::IsSpent(std::size_t fault, Time now) const {
  const FaultSpec& spec = faults_[fault];
  return now >= spec.until.value_or(default_end_) || (spec.times && progress_[fault].fired >= *spec.times);
}

const FaultSpec* FaultPlan::Decide(FailPoint point, const std::string& object, Time now) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    const FaultSpec& fault = faults_[i];
    if (fault.point != point || !progress_[i].armed || now < fault.from || IsSpent(i, now)) continue;
    if (!GlobMatches(fault.objects, object)) continue;
    // Keyed by what the fault is and not by its position, so that removing another fault leaves these draws alone.
    const std::uint64_t key =
        Combine(Combine(HashName(InfoOf(point).name), static_cast<int>(fault.effect)), HashName(object));
    if (!draws_.At("fault.chance", key, draw_counts_[key]++).Chance(fault.probability)) continue;
    ++progress_[i].fired;
    return &fault;
  }
  return nullptr;
}

void FaultPlan::Arm(std::size_t fault) {
  const std::scoped_lock lock(mutex_);
  progress_[fault].armed = true;
}

void FaultPlan::SetDefaultEnd(Time end) {
  const std::scoped_lock lock(mutex_);
  default_end_ = end;
}

bool FaultPlan::MayFireLater(FailPoint point, Time now) const {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    if (faults_[i].point == point && !IsSpent(i, now)) return true;
  }
  return false;
}

std::uint32_t FaultPlan::TimesFired(std::size_t fault) const {
  const std::scoped_lock lock(mutex_);
  return progress_[fault].fired;
}

}  // namespace ykchaos
