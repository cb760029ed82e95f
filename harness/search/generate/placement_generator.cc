#include "harness/search/generate/placement_generator.h"

#include <string>

#include "harness/search/generate/choices.h"

namespace ykchaos {
namespace {

std::string SomeAcl() { return OneOf({"*", "ann", "bob,cy.d", " staff", "ann ops"}); }

PlacementFilter SomeFilter() {
  PlacementFilter filter = {OneOf({"allow", "deny"})};
  WithOdds({{2, [&] { filter.users = {OneOf({"ann", "^b.*"})}; }},
            {1, [&] { filter.users = {"ann", "cy.d"}; }},
            {2, [&] { filter.groups = {OneOf({"staff", "op+s"})}; }}});
  return filter;
}

PlacementRule SomeRule(bool is_parent) {
  PlacementRule rule = {OneOf({"provided", "user", "tag", "fixed"})};
  if (is_parent && rule.name == "provided") rule.name = "fixed";
  if (rule.name == "tag") rule.value = "namespace";
  if (rule.name == "fixed") rule.value = is_parent ? "users" : OneOf({"root.default", "c", "root.users.shared"});
  rule.create = Percent(50);
  if (Percent(30)) rule.filter = SomeFilter();
  if (!is_parent && rule.name != "fixed" && Percent(45)) rule.parent = {SomeRule(true)};
  return rule;
}

}  // namespace

void GeneratePlacement(PartitionConfig& partition) {
  QueueSpec& root = partition.root;
  for (const char* name : {"default", "users"}) {
    if (root.FindChild(name) == nullptr && Percent(50)) root.children.push_back({name, name == std::string("users")});
  }
  ForEachQueue(root, [](QueueSpec& queue, const std::string&) {
    queue.submit_acl = Percent(40) ? SomeAcl() : "";
    queue.admin_acl = Percent(15) ? SomeAcl() : "";
  });
  if (Percent(50)) root.submit_acl = "*";
  // Most pods should still reach the queue that they ask for, so that the run goes on to preempt.
  partition.placement_rules.clear();
  if (Percent(70)) partition.placement_rules.push_back({.name = "provided", .create = Percent(40)});
  for (int more = Between(0, 2); more > 0; --more) partition.placement_rules.push_back(SomeRule(false));
}

void VaryApplicant(PodSpec& pod) {
  pod.submitter = OneOf<Submitter>({{"ann", {"staff"}}, {"bob", {"ops", "staff"}}, {"cy.d", {"ops"}}, {"ann"}});
  pod.submitter.name_space = OneOf({"default", "default", "c", "users"});
  if (Percent(75)) return;
  const std::size_t dot = pod.queue.rfind('.');
  pod.queue =
      OneOf<std::string>({pod.queue.substr(dot + 1), pod.queue.substr(0, dot), pod.queue + ".x", "root.nowhere"});
}

}  // namespace ykchaos
