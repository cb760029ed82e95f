// The core says only "no placement rule matched". This finds what each rule had against the application.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/names.h"
#include "oracles/explain.h"

namespace ykchaos {
namespace {

// One of the two is empty.
struct RuleOutcome {
  std::string path;
  std::string objection;
};

// The queues from the root down to `path`, as far as they exist.
std::vector<const QueueSpec*> QueuesToward(const PartitionConfig& partition, const std::string& path) {
  std::vector<const QueueSpec*> queues = {&partition.root};
  const std::vector<std::string_view> names = Split(path, '.');
  for (const std::string_view name : std::span(names).subspan(1)) {
    const QueueSpec* child = queues.back()->FindChild(name);
    if (child == nullptr) break;
    queues.push_back(child);
  }
  return queues;
}

bool QueueExists(const PartitionConfig& partition, const std::string& path) {
  return QueuesToward(partition, path).size() == Split(path, '.').size();
}

RuleOutcome FollowRule(const PartitionConfig& partition, const PlacementRule& rule, const std::string& queue,
                       const Submitter& submitter) {
  const std::string kind = Lower(rule.name);
  if (!FilterAllows(rule.filter, submitter)) return {"", "its filter leaves out user " + submitter.user};
  std::string name = rule.value;
  if (kind == "provided") name = queue;
  if (kind == "user") name = submitter.user;
  if (kind == "tag") {
    // Any other tag may come from the pod's labels or its namespace, which are not at hand.
    if (Lower(rule.value) != "namespace") return {"", fmt::format("the tag {} gave no usable queue", rule.value)};
    name = submitter.name_space;
  }
  if (name.empty()) return {"", "the pod names no queue"};
  std::string path = Lower(name);
  if (kind == "user" || (path != "root" && !path.starts_with("root."))) {
    RuleOutcome parent = {"root"};
    if (!rule.parent.empty()) parent = FollowRule(partition, rule.parent[0], queue, submitter);
    if (parent.path.empty()) return parent;
    path = parent.path + "." + (kind == "fixed" ? path : QueueNameFor(path));
  }
  if (!rule.create && !QueueExists(partition, path))
    return {"", fmt::format("{} does not exist, and the rule has no create: true", path)};
  return {path};
}

std::string ObjectionOfQueue(const PartitionConfig& partition, const std::string& path, const Submitter& submitter) {
  const std::vector<const QueueSpec*> queues = QueuesToward(partition, path);
  if (QueueExists(partition, path) && !queues.back()->IsLeaf()) return path + " is a parent queue";
  const bool may_submit = std::ranges::any_of(queues, [&](const QueueSpec* queue) {
    return AclAllows(queue->submit_acl, submitter) || AclAllows(queue->admin_acl, submitter);
  });
  return may_submit ? "" : fmt::format("no submitacl of {} or above it admits user {}", path, submitter.user);
}

}  // namespace

std::string QueueNameFor(std::string_view name) {
  std::string escaped;
  for (const char letter : Lower(name)) escaped += letter == '.' ? std::string("_dot_") : std::string(1, letter);
  return escaped;
}

std::string WhyNoRulePlacesIt(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter) {
  static const std::vector<PlacementRule> kWithoutRules = {{.name = "provided"}};
  std::vector<std::string> objections;
  for (const PlacementRule& rule : partition.placement_rules.empty() ? kWithoutRules : partition.placement_rules) {
    RuleOutcome outcome = FollowRule(partition, rule, queue, submitter);
    if (!outcome.path.empty()) outcome.objection = ObjectionOfQueue(partition, outcome.path, submitter);
    if (outcome.objection.empty()) return "";
    objections.push_back(fmt::format("by the rule '{}', {}", rule.name, outcome.objection));
  }
  return Join(objections, "; ");
}

}  // namespace ykchaos
