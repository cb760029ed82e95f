#include "harness/search/gate/gate.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/signals.h"
#include "harness/coverage/coverage.h"

namespace ykchaos {
namespace {

using WallClock = std::chrono::steady_clock;

// Workers see only what was known when their round began, so a round is short. It has fewer pairs if they are slow, as
// when the patched scheduler spins.
constexpr std::size_t kFewestPairsPerJob = 2;
constexpr std::size_t kMostPairsPerJob = 12;
constexpr Duration kRoundTime = 8s;
// A difference with the first lead over chance is followed up before new scenarios. One with the second is hardly
// chance.
constexpr double kStrongLead = 3;
constexpr double kNearlyProved = 10;
// One change shows in many scenarios, and each proof costs as much as twenty new scenarios.
constexpr std::size_t kEnoughChanges = 5;
constexpr std::size_t kEnoughProofsOfARule = 2;
constexpr std::size_t kMostDoubts = 3;

struct FollowUp {
  std::size_t index = 0;
  double priority = 0;
  std::size_t pairs = 1;
  double lead = 0;
  bool is_harm = false;
};

Ruling RulingOnProofs(const std::vector<Leaning>& proved) {
  if (std::ranges::any_of(proved, &Leaning::IsHarm)) return Ruling::kWorse;
  return std::ranges::any_of(proved, &Leaning::IsRule) ? Ruling::kBetter : Ruling::kChanged;
}

bool IsAmong(const Leaning& leaning, const std::vector<Leaning>& others) {
  return std::ranges::any_of(others, [&](const Leaning& other) { return other.gap.trait == leaning.gap.trait; });
}

void AddRun(SideRecord& side, const std::string& outcome, const std::vector<std::string>& rules) {
  side.outcomes.insert(outcome);
  for (const std::string& rule : rules) ++side.breaches[rule];
}

class GateRun {
 public:
  explicit GateRun(const GatePlan& plan) : plan_(plan), cases_(plan.scenarios) {
    for (; fetched_ < plan.required; ++fetched_) cases_[fetched_].scenario = plan.scenario_at(fetched_);
  }

  GateResult Play() {
    while (!Interrupted() && WallClock::now() < End() && !NothingCanBeJudged()) {
      const std::vector<std::size_t> round = NextRound();
      if (round.empty()) break;
      const GateDeadline round_began = WallClock::now();
      PlayRound(round);
      const auto pairs_in_time =
          static_cast<std::size_t>(kRoundTime / ((WallClock::now() - round_began) / round.size()));
      pairs_per_job_ = std::clamp(pairs_in_time / plan_.contenders.jobs, kFewestPairsPerJob, kMostPairsPerJob);
    }
    for (std::size_t index = 0; index < cases_.size(); ++index) cases_[index].ruling = RulingOn(index);
    return {std::move(cases_), std::move(blocks_)};
  }

 private:
  GateDeadline AfterPercent(int percent) const {
    return plan_.deadline ? began_ + (*plan_.deadline - began_) / 100 * percent : GateDeadline::max();
  }
  // After this only strong leads are played, so that the deadline does not cut a proof short.
  GateDeadline LastCall() const { return AfterPercent(proofs_ > 0 ? 75 : 94); }
  GateDeadline End() const { return AfterPercent(proofs_ > 0 && !has_strong_harm_ ? 80 : 100); }
  bool NothingCanBeJudged() const { return played_ >= kMostPairsPerJob && judged_pairs_ == 0; }
  bool IsRequired(std::size_t index) const { return index < plan_.required; }

  // One of the gate's own scenarios that the base cannot play is just left out.
  bool HasGivenUp(std::size_t index) const {
    const GateCase& one = cases_[index];
    if (!IsRequired(index) && one.is_base_in_doubt && one.evidence.pairs() == 0) return true;
    return one.doubts >= kMostDoubts + one.evidence.pairs();
  }

  // The open differences that would alter the ruling.
  std::vector<Leaning> OpenLeanings(const GateCase& one) const {
    std::vector<Leaning> open = one.evidence.Leanings();
    std::erase_if(open, [&](const Leaning& leaning) {
      return !one.evidence.IsOpen(leaning) ||
             (!one.proved.empty() && (!leaning.IsRule() || IsAmong(leaning, one.proved)));
    });
    return open;
  }

  bool IsProvedOftenEnough(const Leaning& leaning) const {
    if (!leaning.IsRule()) return changes_ >= kEnoughChanges;
    const auto found = rule_proofs_.find({leaning.gap.trait.topic, leaning.IsHarm()});
    return found != rule_proofs_.end() && found->second >= kEnoughProofsOfARule;
  }

  // A rule comes first. So does a topic that differs in few scenarios, since chance differences are widespread.
  double PriorityOf(const Leaning& leaning, double lead) const {
    const Trait& trait = leaning.gap.trait;
    const double bonus =
        (leaning.IsRule() ? 2 : 0) + (leaning.IsHarm() ? 2 : 0) - 0.05 * static_cast<int>(trait.aspect);
    const auto spread = static_cast<double>(spread_.at({trait.aspect, trait.topic}).size());
    return lead + bonus - std::log2(spread) / 3;
  }

  std::optional<FollowUp> FollowUpOf(std::size_t index) const {
    const GateCase& one = cases_[index];
    if (HasGivenUp(index)) return std::nullopt;
    if (one.evidence.pairs() < plan_.least_pairs)
      return FollowUp{index, kStrongLead, plan_.least_pairs - one.evidence.pairs(), kStrongLead};
    std::optional<FollowUp> best;
    for (const Leaning& leaning : OpenLeanings(one)) {
      if (plan_.deadline && !IsRequired(index) && IsProvedOftenEnough(leaning)) continue;
      const double lead = one.evidence.LeadOverChance(leaning);
      const double priority = PriorityOf(leaning, lead);
      if (best && best->priority >= priority) continue;
      const double lacking = std::ceil(one.evidence.LogOddsToProve(suspects_) - leaning.LogOdds()) + 1;
      const auto pairs = static_cast<std::size_t>(std::max(std::min(2 * lead, lacking), 2.0));
      best = {index, priority, pairs, lead, leaning.IsHarm()};
    }
    return best;
  }

  // Working out a follow-up takes a pass over all of a scenario's traits, so it is done only when there is news.
  std::vector<FollowUp> FollowUps() {
    for (const std::size_t index : std::exchange(news_, {})) {
      follow_ups_.erase(index);
      if (const std::optional<FollowUp> follow_up = FollowUpOf(index)) follow_ups_[index] = *follow_up;
    }
    std::vector<FollowUp> all;
    all.reserve(follow_ups_.size());
    for (const auto& [index, follow_up] : follow_ups_) all.push_back(follow_up);
    std::ranges::stable_sort(all, std::greater(), &FollowUp::priority);
    return all;
  }

  // However much chance differences tempt it, the gate must get through its scenarios.
  bool HasRepeatedTooMuch() const {
    constexpr std::size_t kRepeatsToBeginWith = 60;
    return judged_pairs_ > played_ + kRepeatsToBeginWith + played_ * 2 / 5;
  }

  bool IsUrgent(const FollowUp& follow_up, bool is_late) const {
    if (follow_up.lead < kStrongLead) return false;
    if (follow_up.is_harm || IsRequired(follow_up.index)) return true;
    return proofs_ == 0 && (is_late || follow_up.lead >= kNearlyProved || !HasRepeatedTooMuch());
  }

  // The scenario of each pair. While new scenarios wait, follow-ups get a third of a round, unless they are urgent.
  std::vector<std::size_t> NextRound() {
    const std::size_t size = pairs_per_job_ * plan_.contenders.jobs;
    const bool is_late = WallClock::now() >= LastCall();
    const bool takes_new = !is_late && played_ < cases_.size();
    std::vector<std::size_t> round;
    std::size_t room = is_late ? 0 : size;
    if (takes_new) room = HasRepeatedTooMuch() ? 0 : (size + 1) / 3;
    has_strong_harm_ = false;
    for (const FollowUp& follow_up : FollowUps()) {
      // One new violation at a time, since its proof may make the others needless.
      const bool is_urgent = IsUrgent(follow_up, is_late) && round.size() < size && !has_strong_harm_;
      has_strong_harm_ = has_strong_harm_ || (is_urgent && follow_up.is_harm);
      const std::size_t pairs = is_urgent ? follow_up.pairs : std::min(room, follow_up.pairs);
      round.insert(round.end(), pairs, follow_up.index);
      room -= std::min(room, pairs);
    }
    for (std::size_t index = played_; takes_new && index < cases_.size() && round.size() < size; ++index)
      round.push_back(index);
    return round;
  }

  void PlayRound(const std::vector<std::size_t>& round) {
    std::vector<std::uint64_t> earlier;
    earlier.reserve(round.size());
    std::map<std::size_t, std::uint64_t> in_round;
    for (const std::size_t index : round) {
      if (index == fetched_) cases_[fetched_++].scenario = plan_.scenario_at(index);
      earlier.push_back(cases_[index].evidence.pairs() + cases_[index].doubts + in_round[index]++);
    }
    PairBatch batch = {.pairs = round.size(), .deadline = End()};
    batch.scenario_and_seed = [&](std::size_t piece) {
      const Scenario& scenario = cases_[round[piece]].scenario;
      return std::pair(scenario, scenario.seed + earlier[piece]);
    };
    batch.consume = [&](std::size_t piece, const RunPair& pair) {
      Take(round[piece], pair);
      plan_.on_progress(played_);
    };
    PlayPairs(plan_.contenders, batch);
    for (const auto& [index, pairs] : in_round) LookForProof(cases_[index]);
  }

  void Take(std::size_t index, const RunPair& pair) {
    GateCase& one = cases_[index];
    played_ = std::max(played_, index + 1);
    news_.insert(index);
    AddBlocks(blocks_, pair.blocks);
    if (!pair.doubt.empty()) {
      ++one.doubts;
      one.doubt = pair.doubt;
      one.is_base_in_doubt = pair.is_base_in_doubt;
      return;
    }
    ++judged_pairs_;
    if (!pair.gaps.empty() && !one.evidence.HasGaps()) ++suspects_;
    one.evidence.Add(pair);
    AddRun(one.patched, pair.patched_outcome, pair.patched_rules);
    AddRun(one.base, pair.base_outcome, pair.base_rules);
    for (const TraitGap& gap : pair.gaps) spread_[{gap.trait.aspect, gap.trait.topic}].insert(index);
  }

  void LookForProof(GateCase& one) {
    if (!one.evidence.HasGaps()) return;
    const std::vector<Leaning> before = one.proved;
    const double needed = one.evidence.LogOddsToProve(suspects_);
    std::set<Trait> were_proved;
    for (const Leaning& leaning : before) were_proved.insert(leaning.gap.trait);
    one.proved = one.evidence.Leanings();
    std::erase_if(one.proved, [&](const Leaning& leaning) {
      return leaning.LogOdds() < needed && !were_proved.contains(leaning.gap.trait);
    });
    if (one.proved.size() == before.size()) return;
    std::ranges::stable_sort(one.proved, {}, [](const Leaning& leaning) {
      return std::tuple(!leaning.IsHarm(), leaning.gap.trait.aspect, leaning.opposing + leaning.ties);
    });
    for (const Leaning& leaning : one.proved) {
      if (leaning.IsRule() && !were_proved.contains(leaning.gap.trait))
        ++rule_proofs_[{leaning.gap.trait.topic, leaning.IsHarm()}];
    }
    for (const auto& [index, follow_up] : follow_ups_) news_.insert(index);
    const Ruling earlier_ruling = std::exchange(one.ruling, RulingOnProofs(one.proved));
    if (before.empty()) ++proofs_;
    if (before.empty() && one.ruling == Ruling::kChanged) ++changes_;
    if (one.ruling != earlier_ruling) plan_.on_proof(one);
  }

  Ruling RulingOn(std::size_t index) const {
    const GateCase& one = cases_[index];
    if (one.ruling == Ruling::kWorse) return Ruling::kWorse;
    // A gate that had no time to finish a proof must not pass.
    const std::vector<Leaning> open = OpenLeanings(one);
    if (std::ranges::any_of(open, [&](const Leaning& leaning) {
          const bool matters = proofs_ == 0 || (leaning.IsHarm() && !IsProvedOftenEnough(leaning));
          return matters && one.evidence.LeadOverChance(leaning) >= kNearlyProved;
        }))
      return Ruling::kInconclusive;
    if (!one.proved.empty()) return one.ruling;
    const bool is_played = one.evidence.pairs() >= plan_.least_pairs;
    const bool has_always_differed =
        std::ranges::any_of(open, [](const Leaning& leaning) { return leaning.opposing + leaning.ties == 0; });
    if (IsRequired(index) && (!is_played || HasGivenUp(index) || has_always_differed)) return Ruling::kInconclusive;
    if (HasGivenUp(index) && (!one.is_base_in_doubt || judged_pairs_ == 0)) return Ruling::kInconclusive;
    if (one.evidence.pairs() == 0) return Ruling::kNotPlayed;
    // Where nothing at all was proved, a difference that there was no time to repeat is taken for chance.
    return !open.empty() && proofs_ > 0 ? Ruling::kUnsettled : Ruling::kSame;
  }

  const GatePlan& plan_;
  const GateDeadline began_ = WallClock::now();
  std::vector<GateCase> cases_;
  std::vector<bool> blocks_;
  // The scenarios before these have been fetched from the plan, and played.
  std::size_t fetched_ = 0;
  std::size_t played_ = 0;
  std::size_t judged_pairs_ = 0;
  std::size_t pairs_per_job_ = 2 * kFewestPairsPerJob;
  // How many scenarios have had a gap, how many a proof, and how many the proof of a change that no rule is about.
  std::size_t suspects_ = 0;
  std::size_t proofs_ = 0;
  std::size_t changes_ = 0;
  // By rule, and by whether it is the patch that breaks it.
  std::map<std::pair<std::string, bool>, std::size_t> rule_proofs_;
  // The scenarios in which each topic has had a gap.
  std::map<std::pair<Aspect, std::string>, std::set<std::size_t>> spread_;
  // The scenarios whose follow-up is out of date.
  std::set<std::size_t> news_;
  std::map<std::size_t, FollowUp> follow_ups_;
  // A new violation is being proved, which matters more than shrinking.
  bool has_strong_harm_ = false;
};

}  // namespace

GateResult RunGate(const GatePlan& plan) { return GateRun(plan).Play(); }

}  // namespace ykchaos
