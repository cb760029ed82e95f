#include "harness/export/limits.h"

#include <algorithm>
#include <variant>

#include <fmt/core.h>

#include "harness/export/manifests.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

constexpr const char* kNeedsProxy = "needs ykchaos's proxy between the scheduler and the API server";

// On a cluster a placeholder's name ends in random letters, and so does that of a pod which any controller but a
// StatefulSet makes.
bool NamesGeneratedPod(const std::string& glob, const Scenario& scenario) {
  if (glob.ends_with('*')) return false;
  return glob.starts_with("tg-") || std::ranges::any_of(ActionsOf<Submit>(scenario), [&](const Submit* submit) {
           return HasController(*submit) && submit->pod.IsReplacedUnderNewName() &&
                  glob.starts_with(submit->pod.name + "-");
         });
}

}  // namespace

bool IsPlayedByStandIn(const FaultSpec& fault) {
  return fault.point == FailPoint::kPodStop && fault.probability == 1 && !fault.times && fault.from == 0s &&
         !fault.until && !fault.after;
}

std::vector<std::string> LeftOutOfExport(const Scenario& scenario) {
  std::vector<std::string> left_out;
  for (const FaultSpec& fault : scenario.faults) {
    if (IsPlayedByStandIn(fault) && !NamesGeneratedPod(fault.objects, scenario)) continue;
    const bool is_of_node = fault.point == FailPoint::kPodStop || fault.point == FailPoint::kNodeFlap;
    left_out.push_back(fmt::format("the fault {} on {}, which {}", fault.Describe(), fault.objects,
                                   is_of_node ? "needs ykchaos to decide when it strikes" : kNeedsProxy));
  }
  for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
    const Step& step = scenario.steps[i];
    const auto add = [&](bool applies, const std::string& what) {
      if (applies) left_out.push_back(fmt::format("in step {}, {}", i + 1, what));
    };
    add(std::holds_alternative<Outage>(step.action), fmt::format("the outage, which {}", kNeedsProxy));
    std::vector<std::string> globs;
    if (step.after) globs.push_back(step.after->pods);
    for (const std::string* glob : PodGlobsIn(KeysOf(step.action))) globs.push_back(*glob);
    for (const std::string& glob : globs)
      add(NamesGeneratedPod(glob, scenario),
          fmt::format("the pod {}, whose name ends in random letters on a cluster", glob));
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    add(submit->pod.recreate && !HasController(*submit),
        "the replacing of lost pods, since no controller of Kubernetes makes such pods");
    add(submit->MayBeHeldBack() || !submit->ends_with.empty(),
        "`needs`, `endsWith` and `series`, which need a controller");
    add(submit->completions > submit->count && !(submit->IsJob() && HasController(*submit)),
        "`completions`, which only a Job has");
  }
  return left_out;
}

}  // namespace ykchaos
