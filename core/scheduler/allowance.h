// The headroom that the queues' maxima, or a user's limits, leave to an ask.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#pragma once

#include "core/scheduler/core.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/queue_tree.h"

namespace ykchaos {

// In YuniKorn any ask may take the headroom that another ask's victims have freed. Only with the fix
// hold-freed-headroom is less left to an ask that has not triggered preemption.
class Allowance {
 public:
  Allowance(const Core& core, const Queue& leaf) : all_(Headroom(leaf)) {
    if (!core.fixes.Has(Fix::kHoldFreedHeadroom)) return;
    unclaimed_ = all_;
    for (const Queue* queue = &leaf; !queue->IsRoot(); queue = queue->parent)
      unclaimed_->LowerTo(SettledHeadroom(*queue));
  }
  Allowance(Core& core, const Application& app) : all_(UserHeadroom(core, app)) {
    if (core.fixes.Has(Fix::kHoldFreedHeadroom)) unclaimed_ = UserHeadroom(core, app, true);
  }

  bool Covers(const Resources& size, bool triggered) const {
    return size.FitsOpen(unclaimed_ && !triggered ? *unclaimed_ : all_);
  }
  bool Covers(const Ask& ask) const { return Covers(*ask.size, ask.triggered); }

 private:
  Resources all_;
  std::optional<Resources> unclaimed_;
};

}  // namespace ykchaos
