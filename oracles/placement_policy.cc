#include "oracles/placement_policy.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/names.h"

namespace ykchaos {
namespace {

// What one rule makes of an application. If it has a path, it may match. If it has an objection, it may not. It has
// both if that depends on a leftover queue.
struct RuleOutcome {
  std::string path;
  std::string objection;
  bool has_illegal_name = false;
};

bool IsBelow(std::string_view path, std::string_view ancestor) {
  return path.size() > ancestor.size() && path.starts_with(ancestor) && path[ancestor.size()] == '.';
}

class PolicyReader {
 public:
  PolicyReader(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter,
               const LeftoverQueues& leftovers)
      : partition_(partition), queue_(queue), submitter_(submitter), leftovers_(leftovers) {}

  void Try(const PlacementRule& rule, Placements& placements) const {
    if (!placements.may_be_unmatched) return;
    RuleOutcome outcome = Follow(rule);
    if (!outcome.path.empty()) AskTheQueue(outcome);
    if (!outcome.path.empty()) placements.queues.push_back(std::move(outcome.path));
    placements.has_illegal_name |= outcome.has_illegal_name;
    placements.may_be_unmatched = !outcome.objection.empty();
    if (placements.may_be_unmatched)
      placements.objections.push_back("by the rule '" + rule.name + "', " + outcome.objection);
  }

 private:
  bool IsListed(const std::string& path) const {
    return std::ssize(QueuesToward(partition_, path)) == std::ranges::count(path, '.') + 1;
  }

  template <typename Holds>
  bool SomeLeftover(const Holds& holds) const {
    return std::ranges::any_of(leftovers_.made, holds) || std::ranges::any_of(leftovers_.dropped, holds);
  }

  bool MayLinger(const std::string& path) const {
    return SomeLeftover([&](const std::string& other) { return other == path || IsBelow(other, path); });
  }

  // Empty if the application lacks what the rule reads.
  std::string NameFrom(const std::string& kind, const PlacementRule& rule) const {
    if (kind == "provided") return queue_;
    if (kind == "user") return submitter_.user;
    if (kind != "tag") return Lower(rule.value);
    if (Lower(rule.value) == "namespace.parentqueue") return submitter_.parent_queue;
    return Lower(rule.value) == "namespace" ? submitter_.name_space : "";
  }

  RuleOutcome Follow(const PlacementRule& rule) const {
    const std::string kind = Lower(rule.name);
    if (!FilterAllows(rule.filter, submitter_)) return {"", "its filter leaves out user " + submitter_.user};
    const std::string name = NameFrom(kind, rule);
    if (name.empty())
      return {"",
              kind == "tag" ? fmt::format("the tag {} gave no usable queue", rule.value) : "the pod names no queue"};

    const bool is_qualified = kind != "user" && (name.starts_with("root.") || (kind == "fixed" && name == "root"));
    RuleOutcome outcome = {is_qualified || kind == "fixed" ? Lower(name) : QueueNameFor(name)};
    if (!std::ranges::all_of(Split(outcome.path, '.'), IsQueueName))
      return {"", name + " is not a legal name for a queue", true};
    if (!is_qualified) {
      RuleOutcome parent = rule.parent.empty() ? RuleOutcome{"root"} : Follow(rule.parent[0]);
      if (parent.path.empty()) return parent;
      outcome = {parent.path + "." + outcome.path, std::move(parent.objection)};
    }
    if (rule.create || IsListed(outcome.path)) return outcome;
    outcome.objection = outcome.path + " does not exist, and the rule has no create: true";
    if (!MayLinger(outcome.path)) outcome.path.clear();
    return outcome;
  }

  void AskTheQueue(RuleOutcome& outcome) const {
    const std::string path = outcome.path;
    const std::vector<const QueueSpec*> listed = QueuesToward(partition_, path);
    const bool is_listed = IsListed(path);
    std::string objection;
    if (is_listed && !listed.back()->IsLeaf()) {
      objection = path + " is a parent queue";
    } else if (path == kRecoveryQueue) {
      objection = path + " takes no submissions";
    } else if (!is_listed && listed.back()->IsLeaf()) {
      objection = fmt::format("{} would lie below the leaf {}", path, listed.back()->name);
    } else if (std::ranges::none_of(listed, [&](const QueueSpec* queue) {
                 return AclAllows(queue->submit_acl, submitter_) || AclAllows(queue->admin_acl, submitter_);
               })) {
      objection = fmt::format("no submitacl of {} or above it admits user {}", path, submitter_.user);
    }

    // A leftover at the path, above it or below it changes what the config alone would give.
    const auto is_related = [&](const std::string& other) { return IsBelow(path, other) || IsBelow(other, path); };
    const bool is_in_doubt = !is_listed && (leftovers_.dropped.contains(path) || SomeLeftover(is_related) ||
                                            (leftovers_.made.contains(path) && listed.back()->IsLeaf()));
    if (!objection.empty()) {
      outcome.objection = std::move(objection);
      if (!is_in_doubt) outcome.path.clear();
    } else if (is_in_doubt) {
      outcome.objection = "a queue that is draining, or that a rule made, may stand in the way of " + path;
    }
  }

  const PartitionConfig& partition_;
  const std::string& queue_;
  const Submitter& submitter_;
  const LeftoverQueues& leftovers_;
};

}  // namespace

Placements PlaceByPolicy(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter,
                         const LeftoverQueues& leftovers) {
  static const std::vector<PlacementRule> kWithoutRules = {{.name = "provided"}};
  const PolicyReader reader(partition, queue, submitter, leftovers);
  Placements placements;
  for (const PlacementRule& rule : partition.placement_rules.empty() ? kWithoutRules : partition.placement_rules)
    reader.Try(rule, placements);
  return placements;
}

void FallBackToDefaultQueue(const PartitionConfig& partition, const Submitter& submitter,
                            const LeftoverQueues& leftovers, Placements& placements) {
  const std::size_t objections = placements.objections.size();
  PolicyReader(partition, "root.default", submitter, leftovers).Try({.name = "provided"}, placements);
  // It is no rule of the user's.
  placements.objections.resize(objections);
}

std::vector<const QueueSpec*> QueuesToward(const PartitionConfig& partition, std::string_view path) {
  std::vector<const QueueSpec*> queues = {&partition.root};
  const std::vector<std::string_view> names = Split(path, '.');
  for (const std::string_view name : std::span(names).subspan(1)) {
    const QueueSpec* child = queues.back()->FindChild(name);
    if (child == nullptr) break;
    queues.push_back(child);
  }
  return queues;
}

std::string QueueNameFor(std::string_view name) {
  std::string escaped;
  for (const char letter : Lower(name)) escaped += letter == '.' ? std::string("_dot_") : std::string(1, letter);
  return escaped;
}

std::string WhyNoRulePlacesIt(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter) {
  const Placements placements = PlaceByPolicy(partition, queue, submitter);
  return placements.may_be_unmatched ? Join(placements.objections, "; ") : "";
}

}  // namespace ykchaos
