// The result of one run, in names and words. It needs neither the scenario nor the history to be read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/time.h"
#include "core/model/scheduler_version.h"
#include "core/scheduler/switches/fixes.h"
#include "oracles/cluster_state.h"
#include "oracles/queue_figures.h"
#include "oracles/roster.h"
#include "oracles/rules.h"
#include "oracles/violation.h"
#include "reports/target_kind.h"

namespace ykchaos {

enum class Verdict : std::uint8_t { kPass, kRedByDesign, kFail, kUnexpectedPass, kVacuous, kInconclusive };
inline constexpr auto kVerdicts =
    NameEnum<Verdict>("verdict", "pass", "red-by-design", "fail", "unexpected-pass", "vacuous", "inconclusive");

inline bool IsAsExpected(Verdict verdict) { return verdict == Verdict::kPass || verdict == Verdict::kRedByDesign; }

struct TimelineEntry {
  Time at{};
  std::string text;
};

struct ReportedViolation {
  bool IsUnexpected() const { return because.empty() && !environment; }

  Rule rule{};
  std::string message;
  Time began{};
  std::vector<std::string> pods;
  std::vector<std::string> nodes;
  std::vector<std::string> queues;
  std::vector<std::string> details;
  // Only the first violation of each rule has one.
  std::vector<TimelineEntry> timeline;
  bool environment = false;
  // The defect that the scenario's `expect` gives as its cause. Empty if the scenario does not expect it.
  std::string because;
};

// With no timeline, and at most 100 pods and nodes.
ReportedViolation Named(const Violation& violation, const Roster& roster);

struct ExpectedRule {
  bool operator==(const ExpectedRule&) const = default;
  Rule rule{};
  std::string because;
};

struct FinalPod {
  std::string name;
  PodState state{};
  std::string node;
  bool unschedulable = false;
  // Why it is pending, or has failed.
  std::string reason;
};

// In YuniKorn's units.
struct FinalQueue {
  std::map<std::string, std::int64_t> allocated;
  std::map<std::string, std::int64_t> preempting;
};

struct RunResult {
  std::string scenario;
  std::uint64_t seed = 0;
  TargetKind target = TargetKind::kSim;
  Profile profile = Profile::kRelease;
  // The fixes that were on in addition to those of the profile.
  std::vector<std::string> fixes;
  Verdict verdict = Verdict::kPass;
  std::uint64_t digest = 0;
  Time ended{};
  std::size_t evictions = 0;

  std::vector<ReportedViolation> violations;
  std::vector<Rule> not_checked;
  // What makes it an unexpected pass, vacuous or inconclusive.
  std::vector<ExpectedRule> not_shown;
  std::vector<std::string> lacking;
  std::string doubt;

  // The pods as they really ended, in name order, and the queues as the core accounts for them.
  std::vector<FinalPod> pods;
  std::map<std::string, FinalQueue> queues;
  // The folder where --out kept a run on a real binary.
  std::string kept_in;
  // What a real binary was built from.
  std::optional<SchedulerVersion> scheduler_version;
  // The pods that were still running for their `duration` when the run stopped.
  std::size_t unfinished = 0;
  FiguresByQueue figures;
};

// How many pods of each submit ended in each state: "high 8 running; low 8 running, 8 deleted". If that would not fit a
// line, only the totals.
std::string DescribePods(const RunResult& result);

// What agreement compares: the pods of each submit by state, and each queue's totals without the pod count.
std::string OutcomeOf(const RunResult& result);

// The violation whose timeline is shown: the first unexpected one, or else the first expected one.
const ReportedViolation* LeadViolation(const RunResult& result);

// Leaves out violations that no scheduler could have avoided (see ReportedViolation::environment).
std::set<Rule> RulesBrokenIn(const RunResult& result);
std::vector<std::string> RuleNames(const std::vector<Rule>& rules);

}  // namespace ykchaos
