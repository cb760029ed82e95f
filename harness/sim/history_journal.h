// Writes the simulated core's decisions into the run's history.
// Go: core/pkg/scheduler/objects/events/application_events.go
#pragma once

#include <cstdint>
#include <string>

#include "core/scheduler/interface.h"
#include "harness/sim/shim_cache.h"
#include "harness/stage/run.h"

namespace ykchaos {

class HistoryJournal : public Journal {
 public:
  explicit HistoryJournal(Run& run) : run_(run) {}

  void AppPlaced(AppId app, const std::string& queue_path, bool is_made_for_it) override {
    run_.Record({.kind = EventKind::kAppPlaced,
                 .detail = Detail(is_made_for_it),
                 .app = app,
                 .other = run_.roster().InternQueue(queue_path).value});
  }
  void AppEntered(AppId app, AppState state) override {
    run_.Record({.kind = EventKind::kAppEntered, .detail = Detail(state), .app = app});
  }
  void AskAdded(AskId ask) override { Record(EventKind::kAskAdded, ask); }
  void AskRemoved(AskId ask) override { Record(EventKind::kAskRemoved, ask); }
  void Booked(AskId ask, NodeId node, bool recovered) override {
    Record(EventKind::kBooked, ask, node, Detail(recovered));
  }
  void Unbooked(AskId ask, NodeId node) override { Record(EventKind::kUnbooked, ask, node); }
  void Reserved(AskId ask, NodeId node) override { Record(EventKind::kReserved, ask, node); }
  void Unreserved(AskId ask, NodeId node) override { Record(EventKind::kUnreserved, ask, node); }
  void Marked(AskId victim, NodeId node, AskId asker, PreemptionKind kind) override {
    run_.Record(
        {.kind = EventKind::kMarked, .detail = Detail(kind), .pod = PodOf(victim), .node = node, .other = asker.value});
  }
  void Triggered(AskId ask, NodeId node) override { Record(EventKind::kTriggered, ask, node); }
  void TriggerWithdrawn(AskId ask) override { Record(EventKind::kTriggerWithdrawn, ask); }
  void AttemptFailed(AskId ask, AttemptFailure why) override {
    Record(EventKind::kAttemptFailed, ask, {}, Detail(why));
  }
  void WaitExplained(AskId ask) override { run_.RecordPosted(Posted::kWhyItWaits, PodOf(ask)); }
  void ConfigApplied() override { run_.Record({.kind = EventKind::kConfigApplied}); }
  void Reached(Probe probe) override { run_.Note(probe); }

 private:
  void Record(EventKind kind, AskId ask, NodeId node = {}, std::uint8_t detail = 0) {
    run_.Record({.kind = kind, .detail = detail, .pod = PodOf(ask), .node = node});
  }

  Run& run_;
};

}  // namespace ykchaos
