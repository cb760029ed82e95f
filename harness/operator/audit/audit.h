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

  // Notes on what limits the audit, which are printed first.
  std::vector<std::string> notices;
  std::size_t nodes = 0;
  std::size_t pods = 0;
  std::vector<AuditedViolation> violations;
  // How many violations were suspected in earlier dumps and are gone from the last.
  std::size_t cleared = 0;
  std::vector<ExplainedPod> waiting;
  std::vector<ExplainedPod> rejected;
  std::vector<Rule> not_checked;
};

// Takes dumps of one cluster one at a time, so that only one is in memory. The last by its own time is judged, and the
// others settle what it leaves in doubt.
class Auditor {
 public:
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

  std::vector<OfDump> dumps_;
};

std::string AuditText(const Audit& audit, bool colour);
std::string AuditJson(const Audit& audit);

}  // namespace ykchaos
