#include <algorithm>
#include <iostream>
#include <map>
#include <vector>

#include <spdlog/spdlog.h>

#include "core/base/signals.h"
#include "core/base/text_file.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/commands.h"

namespace ykchaos {
namespace {

// Some defects hang on a race, which one seed may miss.
constexpr std::size_t kVirtualSeeds = 5;

// How often a defect had the chance to show, and did.
struct Evidence {
  int chances = 0;
  int shown = 0;
};

FixSet DefectsRequiredBy(const Scenario& scenario) {
  FixSet defects;
  for (const Expectation& expectation : scenario.expect) {
    if (const std::optional<Fix> fix = expectation.fix(); fix && !expectation.sometimes) defects.Add(*fix);
  }
  return defects;
}

bool Shows(const Scenario& scenario, const RunResult& result, Fix defect) {
  return std::ranges::any_of(scenario.expect, [&](const Expectation& expectation) {
    return expectation.fix() == defect && !expectation.sometimes &&
           std::ranges::count(result.violations, expectation.rule, &ReportedViolation::rule) > 0;
  });
}

}  // namespace

ExitStatus ProfileCommand(const Arguments& arguments) {
  std::vector<Input> inputs = LoadBinaryInputs(arguments, BuildChoice(arguments));
  std::erase_if(inputs, [](const Input& input) { return DefectsRequiredBy(input.scenario).empty(); });
  if (inputs.empty()) throw BadValue("none of these scenarios is red by design, so they can tell nothing");
  RefuseIfInput(arguments.out);
  const BinaryPlayer binary(arguments, BinaryTargetOf(arguments), arguments.scheduler, "");
  const std::size_t repeat = arguments.repeat.value_or(binary.kind() == TargetKind::kVirtual ? kVirtualSeeds : 1);

  std::map<Fix, Evidence> evidence;
  Batch batch = {.runs = inputs.size() * repeat};
  batch.play = [&](std::size_t run) {
    const Scenario& scenario = inputs[run / repeat].scenario;
    return binary.PlayAndJudge(scenario, {scenario.seed + run % repeat, binary.kind()});
  };
  batch.consume = [&](std::size_t run, const RunResult& result) {
    const Scenario& scenario = inputs[run / repeat].scenario;
    if (result.verdict == Verdict::kInconclusive) spdlog::warn("{}: {}", scenario.name, result.doubt);
    const FixSet defects = DefectsRequiredBy(scenario);
    for (const FixInfo& fix : kFixTable) {
      if (!defects.Has(fix.id)) continue;
      Evidence& of_fix = evidence[fix.id];
      if (result.verdict == Verdict::kInconclusive) continue;
      if (Shows(scenario, result, fix.id)) ++of_fix.shown;
      if (result.lacking.empty() && result.not_checked.empty()) ++of_fix.chances;
    }
  };
  PlayBatch(batch, binary.jobs());

  FixSet fixes;
  bool is_complete = !Interrupted();
  for (const auto& [fix, of_fix] : evidence) {
    if (of_fix.shown > 0) continue;
    if (of_fix.chances > 0) fixes.Add(fix);
    if (of_fix.chances == 0) spdlog::error("no run could tell whether the binary has {}", kFixes[fix]);
    is_complete = is_complete && of_fix.chances > 0;
  }
  // Half a profile must not take the place of a whole one.
  if (arguments.out.empty() || !is_complete) {
    std::cout << ProfileFileText(fixes);
  } else {
    WriteTextFile(arguments.out, ProfileFileText(fixes));
    spdlog::info("wrote {} with {} of {} fixes", arguments.out, fixes.Names().size(), evidence.size());
  }
  return StatusOf(false, !is_complete);
}

}  // namespace ykchaos
