// The oracles, on a real cluster's state dumps.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/audit/certainty.h"
#include "harness/operator/audit/reasons.h"
#include "harness/operator/audit/remedies.h"
#include "reports/run_result.h"

namespace ykchaos {

struct AuditedViolation {
  ReportedViolation violation;
  // It may be a passing state, which only a later dump can tell.
  bool is_suspected = false;
  Advice advice;
};

struct Audit {
  // Suspected violations do not count.
  bool HasFirmViolation() const;
  std::size_t CountStarved() const;

  // Notes on what limits the audit, which are printed first.
  std::vector<std::string> notices;
  // When the dump was taken, counted from 1970.
  Time taken{};
  std::size_t nodes = 0;
  std::size_t pods = 0;
  std::vector<AuditedViolation> violations;
  // How many violations were suspected in earlier dumps and are gone from the last.
  std::size_t cleared = 0;
  // The oldest first.
  std::vector<ExplainedPod> waiting;
  std::vector<ExplainedPod> rejected;
  std::vector<Rule> not_checked;
};

// Takes dumps of one cluster one at a time, so that only one is in memory. The last by its own time is judged, and the
// others settle what it leaves in doubt.
class Auditor {
 public:
  explicit Auditor(Duration longest_wait = 10min) : longest_wait_(longest_wait) {}

  void Add(const ClusterDump& dump);
  Audit Finish();

 private:
  struct Weighed {
    AuditedViolation found;
    Certainty certainty;
    // Identifies the violation across dumps.
    std::string identity;
  };

  struct OfDump {
    Time taken;
    Time scheduler_started;
    bool has_pod_list;
    Audit audit;
    std::vector<Weighed> violations;
  };

  // Of a guaranteed pod that can never be served. An autoscaler may yet bring it a node.
  Duration longest_wait_;
  std::vector<OfDump> dumps_;
};

std::string AuditText(const Audit& audit, bool colour);
std::string AuditJson(const Audit& audit);
// In Prometheus's text format.
std::string AuditMetrics(const Audit& audit);

}  // namespace ykchaos
