#include "harness/scenario/scenario_warnings.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <variant>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

// The pods STEM-0, STEM-1, ... that a scenario may come to have.
struct PossiblePods {
  bool Match(const std::string& glob) const {
    const std::string_view start = std::string_view(glob).substr(0, glob.find_first_of("*?[\\"));
    const std::string prefix = stem + "-";
    if (!prefix.starts_with(start) && !start.starts_with(prefix)) return false;
    for (int i = 0; i < count; ++i) {
      if (GlobMatches(glob, prefix + std::to_string(i))) return true;
    }
    return false;
  }

  std::string stem;
  int count = 0;
  Time earliest{};
};

std::vector<PossiblePods> PossiblePodsOf(const Scenario& scenario) {
  // Each replacement takes the next number.
  constexpr int kReplacements = 100;
  std::vector<PossiblePods> all;
  for (const Step& step : scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr || submit->count == 0) continue;
    const PodSpec& pod = submit->pod;
    const int count = std::max(submit->count, submit->completions);
    all.push_back({pod.name, pod.IsReplacedUnderNewName() ? 2 * count + kReplacements : count, step.at});
    if (!pod.gang) continue;
    for (const TaskGroup& group : pod.gang->groups)
      all.push_back({PlaceholderFor(pod, group).name, 2 * group.min_member + kReplacements, step.at});
  }
  return all;
}

void WarnOfGlobs(const Scenario& scenario, std::vector<std::string>& warnings) {
  const std::vector<PossiblePods> possible = PossiblePodsOf(scenario);
  const auto check = [&](const std::string& user, const std::string& glob, Time at) {
    bool matches_later = false;
    for (const PossiblePods& pods : possible) {
      if (!pods.Match(glob)) continue;
      if (pods.earliest <= at) return;
      matches_later = true;
    }
    const bool lacks_number = std::ranges::count(possible, glob, &PossiblePods::stem) > 0;
    warnings.push_back(fmt::format("{} matches no pod with '{}': {}", user, glob,
                                   matches_later  ? "those pods are submitted later"
                                   : lacks_number ? fmt::format("did you mean '{}-*'?", glob)
                                                  : "pods are named after their submit, as NAME-0, NAME-1, ..."));
  };
  for (const Step& step : scenario.steps) {
    if (step.after) check("a step's after", step.after->pods, kNever);
    for (const std::string* glob : PodGlobsIn(KeysOf(step.action))) {
      check(fmt::format("the step {}{}", KindOfStep(step.action).name,
                        step.after ? "" : " at " + FormatDuration(step.at)),
            *glob, step.after ? kNever : step.at + step.arrival.window);
    }
  }
  for (const FaultSpec& fault : scenario.faults) {
    const std::string user = fmt::format("the fault {}", kFailPoints[fault.point]);
    if (InfoOf(fault.point).objects == "pods") check(user, fault.objects, kNever);
    if (fault.after) check(user, fault.after->pods, kNever);
  }
}

std::vector<std::string> WarningsAboutQueues(const Scenario& scenario) {
  std::vector<const QueueConfig*> configs = {scenario.queues.get()};
  for (const Step& step : scenario.steps) {
    if (const auto* reload = std::get_if<Reload>(&step.action)) configs.push_back(reload->queues.get());
  }
  std::vector<std::string> leaves;
  for (const QueueConfig* config : configs) {
    if (!config->DefaultPartition()->placement_rules.empty()) return {};
    std::ranges::copy(ConfiguredLeaves(*config->DefaultPartition()), std::back_inserter(leaves));
  }

  std::vector<std::string> warnings;
  const bool has_default = std::ranges::count(leaves, "root.default") > 0;
  for (const Step& step : scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr || submit->pod.foreign || (submit->pod.queue.empty() && has_default)) continue;
    const std::string queue = Lower(submit->pod.queue);
    if (std::ranges::count(leaves, queue) + std::ranges::count(leaves, "root." + queue) > 0) continue;
    warnings.push_back(
        fmt::format("submit {} will {}: {}", submit->pod.name, has_default ? "go to root.default" : "be rejected",
                    UnknownName("leaf queue", queue, std::vector<std::string_view>(leaves.begin(), leaves.end()))));
  }
  return warnings;
}

}  // namespace

std::vector<std::string> WarningsAbout(const Scenario& scenario) {
  std::vector<std::string> warnings = WarningsAboutQueues(scenario);
  WarnOfGlobs(scenario, warnings);
  // A step that repeats would otherwise be warned of each time.
  constexpr std::size_t kMost = 20;
  if (const std::size_t count = warnings.size(); count > kMost) {
    warnings.resize(kMost);
    warnings.push_back(fmt::format("and {} more warnings", count - kMost));
  }
  return warnings;
}

}  // namespace ykchaos
