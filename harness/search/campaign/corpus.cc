#include "harness/search/campaign/corpus.h"

#include <set>
#include <utility>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

// What follows what, for each kind of pod and for applications; and where the pods stood when something struck the
// whole cluster. So "a victim was marked when the scheduler stopped" is one shape, whatever the names and times.
std::set<std::uint64_t> ShapesOf(const History& history) {
  std::set<std::uint64_t> shapes;
  std::map<PodId, std::uint64_t> last_of_pod;
  std::map<AppId, std::uint64_t> last_of_app;
  for (const Event& event : history.events) {
    std::uint64_t what = Combine(Detail(event.kind), event.detail);
    if (event.pod) {
      const PodSpec& pod = history.roster.Spec(event.pod);
      for (const bool trait : {pod.placeholder, pod.gang.has_value(), pod.daemon, pod.foreign})
        what = Combine(what, trait ? 1 : 0);
      shapes.insert(Combine(std::exchange(last_of_pod[event.pod], what), what));
    } else if (event.app) {
      shapes.insert(Combine(std::exchange(last_of_app[event.app], what), what));
    } else {
      for (const auto& [pod, last] : last_of_pod) shapes.insert(Combine(last, what));
    }
  }
  return shapes;
}

}  // namespace

void Corpus::Observe(const BinaryRun& run) {
  // Mutations need a pod and a node to start from.
  if (CountPods(run.scenario) == 0 || run.scenario.nodes.empty()) return;
  // A failure would hide what the scenario's children do, so a sound scenario is kept even if it is far larger.
  constexpr std::int64_t kCostOfFailing = 1'000'000;
  const auto entry =
      std::make_shared<Entry>(Entry{std::make_shared<const Scenario>(run.scenario),
                                    WeightOf(run.scenario) + (run.trial.broken.empty() ? 0 : kCostOfFailing)});
  const auto count = [&](Feature& feature) {
    if (feature.runs++ == 0 || entry->cost < feature.simplest->cost) feature.simplest = entry;
  };
  for (std::size_t block = 0; block < run.recording.blocks.size(); ++block) {
    if (run.recording.blocks[block]) count(blocks_[block]);
  }
  for (const std::uint64_t shape : ShapesOf(run.recording.history)) count(shapes_[shape]);
}

std::shared_ptr<const Scenario> Corpus::Choose(Draw draw) {
  // Coverage leads to new code. Shapes lead to new orders of events in the same code.
  const Features& features = !blocks_.empty() && draw.Then(0).Chance(0.7) ? blocks_ : shapes_;
  const auto odds_of = [](const Feature& feature) {
    constexpr std::uint64_t kScale = std::uint64_t{1} << 40;
    const std::uint64_t commonness = 4 + feature.runs + feature.simplest->chosen;
    return kScale / commonness / commonness;
  };
  std::uint64_t total = 0;
  for (const auto& [key, feature] : features) total += odds_of(feature);
  std::uint64_t ticket = draw.Then(1).Below(total);
  for (const auto& [key, feature] : features) {
    if (ticket < odds_of(feature)) {
      ++feature.simplest->chosen;
      return feature.simplest->scenario;
    }
    ticket -= odds_of(feature);
  }
  return nullptr;
}

std::vector<Scenario> Corpus::Scenarios() const {
  std::set<const Entry*> seen;
  std::vector<Scenario> scenarios;
  for (const Features* features : {&blocks_, &shapes_}) {
    for (const auto& [key, feature] : *features) {
      if (seen.insert(feature.simplest.get()).second) scenarios.push_back(*feature.simplest->scenario);
    }
  }
  return scenarios;
}

}  // namespace ykchaos
