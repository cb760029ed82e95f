#include "harness/operator/audit/reasons.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/operator/audit/holds.h"
#include "oracles/explain.h"
#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

bool Mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string WhyItsAskIsPending(const PodFacts& pod, std::string reason) {
  const std::vector<std::string> refusals = UnmodelledRefusals(pod);
  if (reason.ends_with(kNotPlacedYet) && !refusals.empty())
    return "Kubernetes turns it away from the nodes that have room: " + Join(refusals, "; ");
  if (!pod.IsListed() && Mentions(reason, " the taint "))
    reason += ". A dump does not show tolerations, so give --pods to be sure of them";
  if (!refusals.empty()) return fmt::format("{}. Kubernetes also said of some node: {}", reason, Join(refusals, "; "));
  if (pod.object == nullptr || pod.object->traits->unmodelled.empty()) return reason;
  const std::set<std::string>& unmodelled = pod.object->traits->unmodelled;
  return fmt::format("{}. Its {} were not looked at", reason,
                     Join(std::vector(unmodelled.begin(), unmodelled.end()), " and "));
}

std::string WhyItWasRejected(const DumpApp& app, const PodTraits* traits, const PartitionConfig* partition) {
  std::string reason = "its application was rejected: " + app.rejection;
  if (Mentions(app.rejection, "unsupported sort type"))
    return reason + ". A gang can never run in a queue with application.sort.policy: fair";
  if (traits == nullptr || partition == nullptr || !Mentions(app.rejection, "no placement rule matched")) return reason;
  Submitter submitter = app.submitter;
  submitter.name_space = traits->name_space;
  const std::string objections = WhyNoRulePlacesIt(*partition, traits->queue, submitter);
  return objections.empty() ? reason : fmt::format("{}. In today's config, {}", reason, objections);
}

}  // namespace

std::vector<std::string> UnmodelledRefusals(const PodFacts& pod) {
  static constexpr std::array kModelled = {"Insufficient ", "Too many pods", "node affinity/selector",
                                           "were unschedulable"};
  std::vector<std::string> refusals;
  for (const std::string_view refusal : pod.entry->refusals) {
    if (Mentions(refusal, " taint") && !pod.HasGuessedTolerations()) continue;
    if (std::ranges::none_of(kModelled, [&](const char* part) { return Mentions(refusal, part); }))
      refusals.emplace_back(refusal);
  }
  return refusals;
}

std::string WhyItIsPending(const PodFacts& pod, const ClusterDump& dump, const std::string& by_the_oracles) {
  const Hold hold = HoldOn(pod, dump);
  const bool is_a_guess = hold == Hold::kClaims || hold == Hold::kPerhapsClaims || hold == Hold::kGatesLifted;
  if (hold != Hold::kNone && !is_a_guess) return DescribeHold(hold, pod);
  if (pod.is_ask) return WhyItsAskIsPending(pod, by_the_oracles);
  if (pod.is_allocated) return by_the_oracles;
  if (pod.IsOfFailedApplication())
    return pod.app->state == AppState::kRejected ? WhyItWasRejected(*pod.app, nullptr, nullptr)
                                                 : "its application had already failed when it came";
  if (by_the_oracles != kHasNoAsk) return by_the_oracles;
  if (dump.taken - std::max(pod.created, dump.scheduler_started) < kUsualPassage)
    return "it is new, and on its way to the core";
  return is_a_guess ? DescribeHold(hold, pod) : by_the_oracles;
}

std::vector<ExplainedPod> RejectedPods(const ClusterDump& dump) {
  std::map<std::string_view, const DumpApp*> apps;
  for (const DumpApp& app : dump.apps) {
    if (app.state == AppState::kRejected) apps[app.id] = &app;
  }
  const PartitionConfig partition = EffectivePartition(dump);
  std::vector<ExplainedPod> rejected;
  if (!dump.listed_pods) {
    // The shim's cache drops a pod when it fails.
    for (const auto& [id, app] : apps)
      rejected.push_back({"", app->id, app->queue, WhyItWasRejected(*app, nullptr, nullptr)});
    return rejected;
  }
  for (const KubePod& pod : *dump.listed_pods) {
    if (pod.rejection.empty()) continue;
    ExplainedPod& entry = rejected.emplace_back(
        ExplainedPod{fmt::format("{}/{}", pod.traits->name_space, pod.name), pod.traits->app, pod.traits->queue});
    // The core forgets a rejection after three days or a restart. The pod has only the start of its message.
    const auto app = apps.find(entry.app);
    entry.reason = app == apps.end()
                       ? fmt::format("its application was rejected: {}", pod.rejection)
                       : WhyItWasRejected(*app->second, pod.traits, dump.config == nullptr ? nullptr : &partition);
  }
  return rejected;
}

}  // namespace ykchaos
