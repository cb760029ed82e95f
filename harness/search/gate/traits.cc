#include "harness/search/gate/traits.h"

#include <cctype>
#include <cmath>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "harness/verdict/conclusion.h"

namespace ykchaos {
namespace {

bool IsPartOfAName(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-'; }

std::string WithNameReplaced(std::string text, const std::string& name, const std::string& replacement) {
  for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !IsPartOfAName(text[at - 1])) && (end == text.size() || !IsPartOfAName(text[end])))
      return text.replace(at, name.size(), replacement);
  }
  return text;
}

// Which of several equal pods is chosen is often left to chance, so each event is also counted without its names.
struct EventWords {
  EventWords(const History& history, const Event& event) : exact(history.Describe(event)), of_submit(exact) {
    const Roster& roster = history.roster;
    for (const PodId pod : {event.pod, event.kind == EventKind::kMarked ? event.asker() : PodId()}) {
      if (pod) of_submit = WithNameReplaced(of_submit, roster.Name(pod), "a pod of " + roster.Spec(pod).name);
    }
    const auto on_any_node = [&](const std::string& text) {
      return event.pod && event.node ? WithNameReplaced(text, roster.Name(event.node), "a node") : text;
    };
    of_pod_anywhere = on_any_node(exact);
    of_submit_anywhere = on_any_node(of_submit);
  }

  std::string exact;
  std::string of_submit;
  std::string of_pod_anywhere;
  std::string of_submit_anywhere;
};

void AddEventTraits(const History& history, Traits& traits) {
  std::map<EventKind, int> decisions;
  for (const Event& event : history.events) {
    const EventWords words(history, event);
    const std::string kind(kEventKinds[event.kind]);
    const bool is_mark = event.kind == EventKind::kMarked;
    const Aspect counted = is_mark ? Aspect::kVictims : Aspect::kEvents;
    const double nth = ++traits[{counted, kind, words.of_submit_anywhere}];
    const std::string occurrence = fmt::format("{} (number {})", words.of_submit_anywhere, nth);
    traits[{Aspect::kTiming, kind, occurrence}] = Seconds(event.at);
    if (!event.pod) continue;

    const std::string kind_by_pod = kind + " by pod";
    ++traits[{counted, kind_by_pod, words.of_pod_anywhere}];
    traits.try_emplace({Aspect::kTiming, kind_by_pod, words.of_pod_anywhere}, Seconds(event.at));
    if (is_mark || event.kind == EventKind::kBooked) {
      const double place = ++decisions[event.kind];
      traits[{Aspect::kOrder, kind, occurrence}] = place;
      traits.try_emplace({Aspect::kOrder, kind_by_pod, words.of_pod_anywhere}, place);
    }
    if (words.exact != words.of_pod_anywhere) {
      ++traits[{Aspect::kNodes, kind, words.of_submit}];
      ++traits[{Aspect::kNodes, kind_by_pod, words.exact}];
    }
  }
}

void AddFinalPods(const Recording& recording, Traits& traits) {
  const IdVector<PodId, ClusterPod>& pods = recording.snapshot.cluster.pods;
  for (const PodId pod : pods.ids()) {
    if (pods[pod].state == PodState::kUnborn) continue;
    const std::string state(kPodStates[pods[pod].state]);
    const std::string& submit = recording.history.roster.Spec(pod).name;
    ++traits[{Aspect::kOutcome, state, fmt::format("pods of {} that end {}", submit, state)}];
  }
}

bool IsACount(Aspect aspect) { return aspect != Aspect::kTiming && aspect != Aspect::kOrder; }

}  // namespace

Traits TraitsOf(const Scenario& scenario, const Recording& recording, Aspect finest) {
  if (recording.doubt.starts_with(kDidNotStart)) return {{{Aspect::kBrokenRules, "did-not-start", kDidNotStart}, 1}};
  Traits traits;
  for (const Rule rule : RulesBrokenIn(Conclude(scenario, {}, recording)))
    traits[{Aspect::kBrokenRules, std::string(kRules[rule]), std::string(kRules[rule])}] = 1;
  if (recording.ending == Ending::kOutOfTime)
    traits[{Aspect::kBrokenRules, "restless", "the run never comes to rest"}] = 1;
  AddFinalPods(recording, traits);
  AddEventTraits(recording.history, traits);
  for (const auto& [name, value] : recording.published)
    traits[{name.is_event ? Aspect::kEvents : Aspect::kTotals, "published " + name.topic, name.what}] = value;
  std::erase_if(traits, [&](const auto& entry) { return entry.first.aspect > finest; });
  return traits;
}

std::vector<TraitGap> GapsBetween(const Traits& patched, const Traits& base) {
  std::vector<TraitGap> gaps;
  for (const auto& [trait, value] : patched) {
    const auto other = base.find(trait);
    if (other == base.end() && !IsACount(trait.aspect)) continue;
    const double base_value = other == base.end() ? 0 : other->second;
    if (std::abs(value - base_value) > (trait.aspect == Aspect::kTiming ? Seconds(kSameMoment) : 0))
      gaps.push_back({trait, value, base_value});
  }
  for (const auto& [trait, value] : base) {
    if (IsACount(trait.aspect) && value != 0 && !patched.contains(trait)) gaps.push_back({trait, 0, value});
  }
  return gaps;
}

std::string TraitGap::DescribeValues() const {
  if (trait.aspect == Aspect::kTiming)
    return fmt::format("at {:.1f}s with the patch and {:.1f}s without", patched, base);
  return fmt::format("{}{} with the patch and {} without", trait.aspect == Aspect::kOrder ? "in place " : "", patched,
                     base);
}

}  // namespace ykchaos
