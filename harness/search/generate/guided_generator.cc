#include "harness/search/generate/guided_generator.h"

#include <optional>
#include <string>
#include <utility>

#include "core/base/draws.h"
#include "core/base/signals.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/search/generate/base_scenarios.h"
#include "harness/search/generate/choices.h"
#include "harness/search/generate/generator.h"
#include "harness/search/generate/mutator.h"

namespace ykchaos {
namespace {

std::size_t SizeOf(const Scenario& scenario) {
  return scenario.steps.size() + scenario.faults.size() + CountPods(scenario) / 4;
}

}  // namespace

const Scenario* GuidedGenerator::ChooseLead() const {
  constexpr std::uint64_t kScale = 1 << 16;
  const auto odds_of = [](const Lead& lead) { return lead.runs == 0 ? 0 : static_cast<int>(kScale / (lead.runs + 8)); };
  int total = 0;
  for (const Lead& lead : leads_) total += odds_of(lead);
  int ticket = Between(0, total);
  for (const Lead& lead : leads_) {
    ticket -= odds_of(lead);
    if (ticket < 0) return lead.scenario.get();
  }
  return nullptr;
}

Scenario GuidedGenerator::Choose() const {
  while (true) {
    std::optional<Scenario> chosen;
    const auto build_on = [&](const Scenario* parent) {
      if (parent != nullptr) chosen = Mutate(*parent, tree_, OneOf({1, 1, 1, 2, 3}));
    };
    const auto from_base = [&] {
      Scenario plain = tree_ == nullptr ? BaseScenario() : BaseScenarioFor(*tree_);
      chosen = Mutate(std::move(plain), tree_, tree_ == nullptr ? Between(1, 4) : Between(0, 3));
    };
    WithOdds({{tree_ == nullptr ? 8 : 0, [&] { chosen = GenerateInside(); }},
              {tree_ == nullptr ? 22 : 60, from_base},
              {36, [&] { build_on(ChooseLead()); }},
              {34, [&] { build_on(last_to_preempt_.get()); }}});
    if (chosen) return std::move(*chosen);
  }
}

Scenario GuidedGenerator::Next(std::uint64_t seed) const {
  Scenario scenario;
  Generate(seed, [&] { scenario = Choose(); });
  scenario.name = "explored-" + std::to_string(seed);
  scenario.seed = seed;
  return scenario;
}

void GuidedGenerator::Observe(const Scenario& scenario, const Trial& trial) {
  constexpr std::size_t kSmall = 6;
  const auto shared = std::make_shared<const Scenario>(scenario);
  const std::size_t size = SizeOf(scenario);
  if (trial.marked_victims && size <= kSmall) last_to_preempt_ = shared;
  for (const ProbeInfo& probe : kProbeTable) {
    if (!trial.probes.Has(probe.id)) continue;
    Lead& lead = leads_[static_cast<std::size_t>(probe.id)];
    if (lead.runs++ == 0 || size <= kSmall || size <= SizeOf(*lead.scenario)) lead.scenario = shared;
  }
}

std::vector<Scenario> SampleGuidedScenarios(const Target& model, std::uint64_t seed, std::size_t count) {
  // Neighbours in a search are often one mutation apart, so most are left out. `explore` starts anew just as often.
  constexpr std::uint64_t kRunsPerSample = 10;
  constexpr std::uint64_t kRunsPerSearch = 4000;
  std::vector<Scenario> sample;
  GuidedGenerator generator(nullptr);
  for (std::uint64_t run = 1; sample.size() < count && !Interrupted(); ++run) {
    Scenario scenario = generator.Next(static_cast<std::uint32_t>(Mix(Mix(seed) + run)));
    generator.Observe(scenario, Try(model, scenario, scenario.seed, {}));
    if (run % kRunsPerSearch == 0) generator = GuidedGenerator(nullptr);
    if (run % kRunsPerSample != 0) continue;
    scenario.name = "guided-" + std::to_string(seed) + "-" + std::to_string(sample.size() + 1);
    sample.push_back(std::move(scenario));
  }
  return sample;
}

}  // namespace ykchaos
