#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "harness/operator/diff/comparisons.h"
#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostDescribed = 4;

// Who would come again, if each application of the cluster were submitted once more.
std::vector<Entrance> ApplicantsIn(const ClusterDump& cluster) {
  std::map<std::string_view, const DumpApp*> apps;
  for (const DumpApp& app : cluster.apps) apps[app.id] = &app;
  std::vector<Entrance> applicants;
  for (const PodTraits& pod : cluster.traits) {
    const auto app = apps.extract(pod.app);
    if (app.empty()) continue;
    Submitter submitter = app.mapped()->submitter;
    submitter.name_space = pod.name_space;
    if (submitter.groups == std::vector{submitter.user}) submitter.groups.clear();
    if (submitter.user.empty()) submitter.user = Submitter().user;
    applicants.push_back({pod.queue, std::move(submitter)});
  }
  return applicants;
}

std::string Describe(const Entrance& applicant) {
  const Submitter& by = applicant.submitter;
  std::string text = by.user == Submitter().user ? "a user whom the config does not name" : "user " + by.user;
  if (!by.groups.empty())
    text = fmt::format("{} group {}", by.user == Submitter().user ? "a member of" : text + " in",
                       Join(by.groups, " and "));
  if (by.name_space != kPlainNamespace) text += ", in the namespace " + by.name_space;
  if (!by.parent_queue.empty()) text += " with the parent queue " + by.parent_queue;
  return text + (applicant.queue.empty() ? ", naming no queue" : ", asking for " + applicant.queue);
}

Change ChangeOf(const std::string& from, const std::string& to, const std::vector<const Entrance*>& applicants,
                const PartitionConfig& partition) {
  Change change = {Change::Topic::kPlacement,
                   Change::Effect::kChanged,
                   "moved",
                   fmt::format("Applications that went to {} now go to {}", from, to),
                   {from, to}};
  if (to.empty()) {
    change = {change.topic,
              Change::Effect::kWorse,
              "rejected",
              fmt::format("Applications that went to {} are now rejected", from),
              {from}};
  } else if (from.empty()) {
    change = {change.topic, change.effect, "admitted", "Applications that were rejected now go to " + to, {to}};
  }
  for (std::size_t i = 0; i < std::min(applicants.size(), kMostDescribed); ++i)
    change.details.push_back("Those of " + Describe(*applicants[i]) + ".");
  if (applicants.size() > kMostDescribed)
    change.details.push_back(fmt::format("And {} more.", applicants.size() - kMostDescribed));
  const std::string why =
      to.empty() ? WhyNoRulePlacesIt(partition, applicants[0]->queue, applicants[0]->submitter) : "";
  if (!why.empty()) change.details.push_back(fmt::format("Cause: {}.", why));
  return change;
}

}  // namespace

Changes PlacementChanges(const ConfigPair& pair, const ClusterDump* cluster) {
  std::vector<Entrance> was = cluster != nullptr ? ApplicantsIn(*cluster) : std::vector<Entrance>();
  std::ranges::move(ApplicantsToCompare(pair.old_partition(), pair.new_partition()), std::back_inserter(was));
  std::ranges::move(ApplicantsToCompare(pair.new_partition(), pair.old_partition()), std::back_inserter(was));
  std::set<std::string> seen;
  std::erase_if(was, [&](const Entrance& applicant) { return !seen.insert(Describe(applicant)).second; });
  std::vector<Entrance> is = was;
  PlaceApplicants(pair.before.config, pair.types, was);
  PlaceApplicants(pair.after.config, pair.types, is);

  std::map<std::pair<std::string, std::string>, std::vector<const Entrance*>> moves;
  for (std::size_t i = 0; i < was.size(); ++i) {
    if (was[i].leaf != is[i].leaf) moves[{was[i].leaf, is[i].leaf}].push_back(&was[i]);
  }
  Changes changes;
  changes.reserve(moves.size());
  for (const auto& [move, applicants] : moves)
    changes.push_back(ChangeOf(move.first, move.second, applicants, pair.new_partition()));
  return changes;
}

}  // namespace ykchaos
