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
  // One dump cannot settle it.
  bool is_suspected = false;
  Advice advice;
};

struct Audit {
  // A suspicion is not enough.
  bool HasFirmViolation() const;

  // What the reader should know first.
  std::vector<std::string> notices;
  std::size_t nodes = 0;
  std::size_t pods = 0;
  std::vector<AuditedViolation> violations;
  // What the earlier dumps gave cause to suspect, and the last does not have.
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
    // The same in another dump, if it is the same violation.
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
