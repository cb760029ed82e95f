// P2, P3 and P6: an application is rejected if and only if there is a true reason, or else lands in the right queue.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/names.h"
#include "core/model/service_settings.h"
#include "oracles/checks.h"
#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

// The shim describes an application by the first of its pods that it sees. Any of these may have been that pod.
struct Applicant {
  PodId pod;
  // A pod that has a node when the shim first sees it must be taken, if need be into the recovery queue.
  bool is_recovered = false;
};

std::vector<Applicant> ApplicantsOf(const Replay& replay, AppId app) {
  std::vector<Applicant> applicants;
  std::set<std::pair<const PodGroup*, bool>> seen;
  for (const PodId pod : replay[app].pods) {
    if (replay[pod].ended < replay.scheduler_started()) continue;
    const auto add = [&](bool is_recovered) {
      if (seen.emplace(replay.roster().pods()[pod].group, is_recovered).second)
        applicants.push_back({pod, is_recovered});
    };
    const ClusterPod& truth = replay.cluster().pods[pod];
    const bool had_node_all_along =
        replay.roster().Spec(pod).IsCreatedOnNode() ||
        (truth.state == PodState::kRunning && replay[pod].chosen < replay.scheduler_started());
    if (!had_node_all_along) add(false);
    if (had_node_all_along || truth.node || replay[pod].chosen != kNever) add(true);
  }
  // An application that has a running pod must be taken, whichever of its pods describes it.
  if (std::ranges::any_of(applicants, &Applicant::is_recovered)) {
    for (const Applicant& applicant : std::vector(applicants)) {
      if (seen.emplace(replay.roster().pods()[applicant.pod].group, true).second)
        applicants.push_back({applicant.pod, true});
    }
  }
  return applicants;
}

LeftoverQueues LeftoversAt(const Replay& replay) {
  LeftoverQueues leftovers;
  const auto& known = replay.queues().by_path();
  for (const auto& [path, queue] : known) {
    if (queue.dropped) leftovers.dropped.insert(path);
  }
  // The roster has each queue that gets an application in the run, and `known` those that have existed so far.
  for (const QueueId id : replay.roster().queues()) {
    const auto queue = known.find(replay.roster().Name(id));
    if (queue != known.end() && queue->second.spec == nullptr) leftovers.made.insert(queue->first);
  }
  return leftovers;
}

Placements PlacementsOf(const Replay& replay, const PartitionConfig& config, const Applicant& applicant,
                        const LeftoverQueues& leftovers) {
  const PodSpec& spec = replay.roster().Spec(applicant.pod);
  Placements placements = PlaceByPolicy(config, spec.queue, spec.submitter, leftovers);
  if (!placements.may_be_unmatched) return placements;
  if (applicant.is_recovered) {
    placements.queues.emplace_back(kRecoveryQueue);
    placements.may_be_unmatched = false;
  } else {
    FallBackToDefaultQueue(config, spec.submitter, leftovers, placements);
  }
  return placements;
}

// A gang needs a leaf that sorts first in, first out, and must fit every max above it.
bool MayRefuseGang(const Replay& replay, const std::string& path, const Gang& gang, const NamespaceQuota& quota) {
  const Resources total = gang.Total();
  const auto& known = replay.queues().by_path();
  for (std::string_view above = path; above != "root"; above = above.substr(0, above.rfind('.'))) {
    const auto queue = known.find(above);
    if (queue == known.end()) continue;
    if (!total.FitsOpen(queue->second.max) || (above == path && queue->second.settings.fair_applications)) return true;
  }
  // A leaf that is not listed is made from the nearest child template.
  if (const auto leaf = known.find(path); leaf != known.end() && leaf->second.spec != nullptr) return false;
  if (!total.FitsOpen(EffectiveLimit(quota.max))) return true;
  const std::vector<const QueueSpec*> listed = QueuesToward(replay.config(), path);
  const auto giver = std::find_if(listed.rbegin(), listed.rend(),
                                  [](const QueueSpec* queue) { return !queue->child_template.empty(); });
  if (giver == listed.rend()) return false;
  QueueSettings settings;
  settings.Apply((*giver)->child_template.properties);
  return settings.fair_applications || !total.FitsOpen(EffectiveLimit((*giver)->child_template.max));
}

bool MayReject(const Replay& replay, const PodSpec& spec, const Placements& placements) {
  if (placements.may_be_unmatched || placements.has_illegal_name || !IsUserName(spec.submitter.user)) return true;
  const std::optional<Gang>& gang = spec.gang;
  return gang && std::ranges::any_of(placements.queues, [&](const std::string& path) {
           return MayRefuseGang(replay, path, *gang, spec.submitter.quota);
         });
}

// Empty unless the queues that the config lists are sure to refuse the pod's gang.
std::string WhyGangCannotRun(const Replay& replay, const std::string& path, const Applicant& applicant) {
  const std::optional<Gang>& gang = replay.roster().Spec(applicant.pod).gang;
  const auto leaf = replay.queues().by_path().find(path);
  if (!gang || applicant.is_recovered || leaf == replay.queues().by_path().end()) return "";
  if (leaf->second.spec != nullptr && leaf->second.settings.fair_applications) return "its leaf sorts by fair";
  const Resources total = gang->Total();
  for (const PromisedQueue& queue : PathOf{leaf->second}) {
    if (queue.spec != nullptr && !total.FitsOpen(queue.max))
      return fmt::format("it needs {}, which is above the max of {}", replay.roster().types().Describe(total),
                         queue.path);
  }
  return "";
}

void CheckGangCanRun(const Moment& moment, const std::vector<Applicant>& applicants, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const std::string& path = replay.roster().Name(event.queue());
  const auto may_run = [&](const Applicant& applicant) { return WhyGangCannotRun(replay, path, applicant).empty(); };
  const auto disables_gangs = [](const auto& config) { return ServiceSettings::Of(config->settings).gangs_disabled; };
  if (std::ranges::any_of(applicants, may_run) || std::ranges::any_of(replay.history().configs, disables_gangs)) return;
  found.push_back(
      {.rule = Rule::kImpossibleGangAccepted,
       .message = fmt::format("the gang {} is accepted into {}, although {}", replay.roster().Name(event.app), path,
                              WhyGangCannotRun(replay, path, applicants.front())),
       .pods = {applicants.front().pod},
       .queues = {path},
       .began = event.at,
       .environment = replay.ConfigIsInFlight(event.at)});
}

// Pods and configs come by separate watches, so a pod that is older than a config may be judged by the one before it.
bool FollowsConfigOfItsTime(const Moment& moment, const Applicant& applicant) {
  const Replay& replay = moment.before;
  const Event& event = moment.event();
  const Time created = replay.cluster().pods[applicant.pod].created;
  for (const Event& written : replay.history().events) {
    if (written.at > event.at) break;
    if (written.kind != EventKind::kConfigWritten || written.other == 0 || written.at < created) continue;
    const PartitionConfig& before = *replay.history().configs[written.other - 1]->DefaultPartition();
    const Placements placements = PlacementsOf(replay, before, applicant, {});
    if (event.kind == EventKind::kAppPlaced
            ? std::ranges::count(placements.queues, replay.roster().Name(event.queue())) > 0
            : placements.may_be_unmatched)
      return true;
  }
  return false;
}

Violation DescribeMisplaced(const Moment& moment, const Applicant& applicant) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  const Placements placements = PlacementsOf(replay, replay.config(), applicant, {});
  const bool is_placed = event.kind == EventKind::kAppPlaced;
  Violation violation = {
      .rule = is_placed ? Rule::kWrongQueue : Rule::kRejectedWithoutCause,
      .message = fmt::format("application {} of user {} is {}, although the placement rules and ACLs {}",
                             roster.Name(event.app), roster.Spec(applicant.pod).submitter.user,
                             is_placed ? "put in " + roster.Name(event.queue()) : "rejected",
                             placements.queues.empty() ? "admit it nowhere" : "lead to " + placements.queues.front()),
      .pods = {applicant.pod},
      .queues = placements.queues,
      .began = event.at,
      .details = placements.objections,
      .environment = replay.ConfigIsInFlight(event.at) || FollowsConfigOfItsTime(moment, applicant)};
  if (is_placed) violation.queues.push_back(roster.Name(event.queue()));
  return violation;
}

}  // namespace

void CheckAdmission(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const bool is_placed = event.kind == EventKind::kAppPlaced;
  if (!is_placed && event.As<AppState>() != AppState::kRejected) return;
  // Only the scheduler's own machine knows which groups a resolver gives.
  if (!replay.config().group_resolver.empty()) return;
  const std::vector<Applicant> applicants = ApplicantsOf(replay, event.app);
  if (applicants.empty()) return;
  if (is_placed) CheckGangCanRun(moment, applicants, found);
  const auto is_right_with = [&](const LeftoverQueues& leftovers) {
    return std::ranges::any_of(applicants, [&](const Applicant& applicant) {
      const Placements placements = PlacementsOf(replay, replay.config(), applicant, leftovers);
      return is_placed ? std::ranges::count(placements.queues, replay.roster().Name(event.queue())) > 0
                       : MayReject(replay, replay.roster().Spec(applicant.pod), placements);
    });
  };
  // Gathering the leftovers takes a walk over all queues, so the usual case is tried first.
  if (is_right_with({}) || is_right_with(LeftoversAt(replay))) return;
  found.push_back(DescribeMisplaced(moment, applicants.front()));
}

}  // namespace ykchaos
