#include "harness/operator/guarantees/config_verdict.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "harness/operator/check/config_warnings.h"
#include "harness/operator/check/preemption_rights.h"
#include "harness/operator/guarantees/advice.h"
#include "harness/operator/guarantees/caveats.h"
#include "harness/operator/guarantees/evidence.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

// Advice weighs every guarantee anew, which takes time in the square of the number of queues.
constexpr std::size_t kAdviceWork = 400'000;
constexpr std::size_t kMostAdvised = 20;
constexpr std::size_t kMostCauses = 20;

// Shortfalls of one kind that the same settings are to blame for.
struct Group {
  std::vector<const Shortfall*> members;
  // What the simulator showed for the first member.
  Evidence evidence;
};

class Judgement {
 public:
  Judgement(const QueueMap& map, FixSet fixes) : map_(map), fixes_(fixes), assessment_(Assess(map, fixes)) {}

  const std::vector<ConfigProblem>& FindProblems() {
    PlaySoundClaims();
    std::vector<Group> groups = GroupShortfalls();
    const std::size_t advised = std::clamp<std::size_t>(kAdviceWork / (map_.size() * map_.size()), 1, kMostAdvised);
    for (Group& group : groups) verdict_.problems.push_back(ProblemOf(group, verdict_.problems.size() < advised));
    return verdict_.problems;
  }

  ConfigVerdict Give() {
    FindProblems();
    AddNotes();
    std::vector<std::string> leaves;
    for (const OpenLeaf& leaf : map_.leaves()) leaves.push_back(leaf.queue->path);
    verdict_.who_can_preempt_whom = DescribeRights(RightsAmong(map_.partition(), leaves));
    return std::move(verdict_);
  }

 private:
  using Finding = Evidence::Finding;

  std::string Amount(ResourceType type, std::int64_t amount) const { return map_.types().Describe({{type, amount}}); }

  Example ExampleOf(Scenario scenario, std::string_view kind, const PromisedQueue& queue,
                    const std::string& description) {
    std::string stem = fmt::format("{}-{:.100}", kind, queue.path);
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    const int uses = ++example_names_[stem];
    scenario.name = uses == 1 ? stem : fmt::format("{}-{}", stem, uses);
    scenario.description = description + ".";
    return {scenario.name, ScenarioText(scenario)};
  }

  // Plays the claims that were worked out to be sound, because the simulator may show a harm that the calculation
  // missed.
  void PlaySoundClaims() {
    Witness witness(map_, fixes_);
    for (const Claim& claim : assessment_.sound) {
      if (witness.IsSpent()) break;
      Evidence evidence = witness.On(claim);
      if (evidence.finding == Finding::kHarmed) {
        // Finding the setting to blame takes many runs, so it is done only for the first few.
        const bool is_early = ++surprises_ <= kMostAdvised;
        assessment_.shortfalls.push_back({Harm::kDenied, claim.owner,
                                          is_early ? BlameByRemoval(map_, fixes_, claim) : std::vector<Setting>(),
                                          claim});
      } else if (evidence.finding == Finding::kUnharmed && evidence.scenario) {
        // The best example has evictions, and shows none of the scheduler's own defects.
        constexpr int kBest = 3;
        if (kept_score_ == kBest) continue;
        const bool is_clean = Play(*evidence.scenario, 1, {.fixes = fixes_}, false).violations.empty();
        const int score = (evidence.is_contested ? 2 : 0) + (is_clean ? 1 : 0);
        if (score > kept_score_) kept_.emplace(claim, std::move(evidence));
        kept_score_ = std::max(kept_score_, score);
      }
    }
  }

  std::vector<Group> GroupShortfalls() {
    std::map<std::pair<std::vector<Setting>, Harm>, std::vector<const Shortfall*>> by_blame;
    for (const Shortfall& shortfall : assessment_.shortfalls)
      by_blame[{shortfall.blamed, shortfall.harm}].push_back(&shortfall);
    std::vector<Group> groups;
    Witness witness(map_, fixes_);
    for (const auto& [blame, shortfalls] : by_blame) {
      Group group;
      for (const Shortfall* shortfall : shortfalls) {
        const bool is_shown = group.evidence.finding == Finding::kHarmed;
        Evidence evidence = witness.IsSpent() || (is_shown && !shortfall->claim) ? Evidence() : witness.On(*shortfall);
        if (evidence.finding == Finding::kUnharmed || evidence.finding == Finding::kHarmedByTheScheduler) continue;
        const bool leads = group.members.empty() || (evidence.finding == Finding::kHarmed && !is_shown);
        group.members.insert(leads ? group.members.begin() : group.members.end(), shortfall);
        if (leads) group.evidence = std::move(evidence);
      }
      if (!group.members.empty()) groups.push_back(std::move(group));
    }
    return groups;
  }

  std::string DefectIn(const WorstCase& worst, const Evidence& evidence) const {
    if (evidence.finding == Finding::kHarmedOnceFixed)
      return " (1.9.0 lets it through only by evicting pods that it should not)";
    const PromisedQueue& asker = *worst.claim.leaf->queue;
    const PromisedQueue& rival = *worst.shielded.at(0).leaf->queue;
    if (!BarriersBetween(map_.partition(), asker, rival).empty() || SharedOffsetBarriers(asker, rival).empty())
      return "";
    return " (1.9.0 adds a common parent's offset to the priority of the pod that asks, and not to its victim's)";
  }

  std::string HowItIsDenied(const Claim& claim, const Evidence& evidence) const {
    const WorstCase worst = WorstCaseOf(map_, claim, fixes_);
    const std::int64_t got = evidence.finding == Finding::kHarmed ? evidence.got : worst.got;
    const std::string gets =
        fmt::format("{} gets {} of its {}", claim.leaf->queue->path,
                    got == 0 ? "none" : "only " + Amount(claim.type, got), Amount(claim.type, claim.amount));
    std::vector<std::string> rivals;
    for (const Holding& holding : worst.crowd.empty() ? worst.shielded : worst.crowd) {
      if (rivals.empty() || rivals.back() != holding.leaf->queue->path) rivals.push_back(holding.leaf->queue->path);
    }
    if (!worst.crowd.empty())
      return fmt::format("with {} running in {}, {}", Plural(TotalOf(worst.crowd), "application"), JoinSome(rivals, 3),
                         gets);
    if (rivals.empty())
      return gets + (worst.guaranteed.empty() && worst.borrowed.empty() ? ", even on an idle cluster"
                                                                        : " while other queues are busy");
    return fmt::format("on a cluster of {}, which holds every guarantee, {} can take {} and keep it, and then {}{}",
                       Amount(claim.type, worst.cluster), JoinSome(rivals, 3),
                       Amount(claim.type, TotalOf(worst.shielded)), gets, DefectIn(worst, evidence));
  }

  std::string EffectOf(const Group& group, const std::vector<std::string>& queues) const {
    const Shortfall& lead = *group.members[0];
    if (!lead.claim) {
      return fmt::format("nobody can submit to {}{}", JoinSome(queues),
                         map_.leaves().empty() ? ": every application is rejected" : "");
    }
    if (lead.harm == Harm::kLost) {
      return fmt::format(
          "{} can be taken below its guarantee: YuniKorn ignores that guarantee when {} preempts (YUNIKORN-3500)",
          queues[0], lead.claim->leaf->queue->path);
    }
    return fmt::format("{} can be denied {}: {}", JoinSome(queues),
                       queues.size() == 1 ? "its guarantee" : "their guarantees",
                       HowItIsDenied(*lead.claim, group.evidence));
  }

  ConfigProblem ProblemOf(Group& group, bool with_advice) {
    const Shortfall& lead = *group.members[0];
    ConfigProblem problem = {lead.harm};
    std::set<const PromisedQueue*> listed;
    for (const Shortfall* member : group.members) {
      if (listed.insert(member->queue).second) problem.queues.push_back(member->queue->path);
      harmed_.insert(member->queue);
    }
    for (const Setting& setting : lead.blamed) {
      if (problem.causes.size() < kMostCauses) problem.causes.push_back({setting.line, setting.text});
    }
    if (problem.causes.empty() && lead.claim) {
      const Setting guarantee = AmountSetting(map_, *lead.queue, Setting::Kind::kGuarantee, lead.claim->type);
      problem.causes.push_back({guarantee.line, guarantee.text});
    }
    problem.effect = EffectOf(group, problem.queues);
    if (with_advice) problem.advice = AdviceFor(map_, fixes_, assessment_, group.members);
    if (group.evidence.scenario && group.evidence.finding != Finding::kNotShown)
      problem.example = ExampleOf(std::move(*group.evidence.scenario), kHarms[lead.harm], *lead.queue, problem.effect);
    return problem;
  }

  void AddNotes() {
    std::vector<std::string>& notes = verdict_.notes;
    std::vector<std::string> safe;
    std::set<const PromisedQueue*> told = harmed_;
    for (const Claim& claim : assessment_.sound) {
      if (told.insert(claim.owner).second) safe.push_back(claim.owner->path);
    }
    if (map_.claims().empty() && verdict_.problems.empty()) {
      notes.emplace_back(map_.leaves().empty() ? "This config can never preempt: every application is rejected. Look "
                                                 "at submitacl and the placement rules. No guarantee is at stake."
                                               : "This config can never preempt for a guarantee, since it gives none "
                                                 "that pods can use. A full cluster stays as it is.");
    }
    if (!safe.empty()) {
      notes.push_back(fmt::format("{} can always get {}, whatever the other queues hold.", JoinSome(safe, 12),
                                  safe.size() == 1 ? "its guarantee" : "their guarantees"));
    }
    if (kept_ && kept_->second.scenario && !harmed_.contains(kept_->first.owner)) {
      const Claim& claim = kept_->first;
      const std::string outcome = fmt::format(
          "{} gets its {} {}", claim.leaf->queue->path, Amount(claim.type, claim.amount),
          kept_->second.is_contested ? "by preemption" : "with no eviction, though the others hold all they can");
      verdict_.examples.push_back(ExampleOf(*kept_->second.scenario, "kept", *claim.owner, outcome));
      notes.push_back(fmt::format("In examples/{}.yaml, {}.", verdict_.examples.back().name, outcome));
    }
    for (const PromisedQueue* queue : map_.configured()) {
      for (const Remark& remark : WarningsOfZeroMax(*queue->spec, queue->path)) notes.push_back(remark.text);
    }
    for (std::string& caveat : CaveatsOn(map_, assessment_, fixes_)) notes.push_back(std::move(caveat));
  }

  const QueueMap& map_;
  FixSet fixes_;
  Assessment assessment_;
  ConfigVerdict verdict_;
  std::set<const PromisedQueue*> harmed_;
  std::map<std::string, int> example_names_;
  std::size_t surprises_ = 0;
  // The best example so far of a guarantee that holds.
  std::optional<std::pair<Claim, Evidence>> kept_;
  int kept_score_ = -1;
};

}  // namespace

void RequireSmallEnoughToJudge(const QueueConfig& config, const std::string& file) {
  const QueueSpec& root = config.DefaultPartition()->root;
  std::size_t queues = 0;
  ForEachQueue(root, [&](const QueueSpec& queue, const std::string&) { queues += queue.children.size(); });
  if (queues > kMostJudgedQueues) {
    throw InputError({file, root.line},
                     fmt::format("root has {} queues below it, and ykchaos judges the guarantees of at most {}", queues,
                                 kMostJudgedQueues));
  }
}

ConfigVerdict JudgeConfig(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types, FixSet fixes) {
  const QueueMap map(config, types, FindEntrances(config, types));
  return Judgement(map, fixes).Give();
}

std::vector<ConfigProblem> ProblemsOf(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types) {
  const QueueMap map(config, types, FindEntrances(config, types));
  return Judgement(map, {}).FindProblems();
}

}  // namespace ykchaos
