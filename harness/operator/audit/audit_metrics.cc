// An audit in Prometheus's text format. No series is of one pod, so their number stays small.
#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "harness/operator/audit/audit.h"

namespace ykchaos {
namespace {

// By their labels.
using Samples = std::map<std::string, std::int64_t>;

std::string Label(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char letter : value) {
    if (letter == '\\' || letter == '"' || letter == '\n') escaped += '\\';
    escaped += letter == '\n' ? 'n' : letter;
  }
  return fmt::format(R"({}="{}")", name, escaped);
}

std::string Gauge(std::string_view name, std::string_view help, const Samples& samples) {
  std::string text = fmt::format("# HELP ykchaos_{0} {1}\n# TYPE ykchaos_{0} gauge\n", name, help);
  for (const auto& [labels, value] : samples)
    text += fmt::format("ykchaos_{}{} {}\n", name, labels.empty() ? "" : "{" + labels + "}", value);
  return text;
}

}  // namespace

std::string AuditMetrics(const Audit& audit) {
  Samples violations;
  for (const AuditedViolation& found : audit.violations)
    ++violations[Label("rule", kRules[found.violation.rule]) + "," +
                 Label("certainty", found.is_suspected ? "suspected" : "firm")];
  Samples pending;
  Samples oldest;
  Samples starved;
  for (const ExplainedPod& pod : audit.waiting) {
    const std::string labels = Label("queue", pod.queue) + "," + Label("cause", kWaitCauses[pod.cause]);
    ++pending[labels];
    oldest[labels] = std::max<std::int64_t>(oldest[labels], pod.age / 1s);
    starved[Label("queue", pod.queue)] += pod.is_starved ? 1 : 0;
  }
  return Gauge("dump_timestamp_seconds", "When the audited state dump was taken.", {{"", audit.taken / 1s}}) +
         Gauge("audit_failed", "1 if there is a firm violation or a starved pod.",
               {{"", audit.HasFirmViolation() || audit.CountStarved() > 0 ? 1 : 0}}) +
         Gauge("violations", "Violations, by rule.", violations) +
         Gauge("pending_pods", "Pods that wait for a node, by queue and cause.", pending) +
         Gauge("oldest_pending_pod_age_seconds", "How long the oldest of them has waited.", oldest) +
         Gauge("starved_pods", "Guaranteed pods that can never be served, and have waited past --max-wait.", starved) +
         Gauge("rejected_pods", "Pods whose application was rejected.", {{"", std::ssize(audit.rejected)}});
}

}  // namespace ykchaos
