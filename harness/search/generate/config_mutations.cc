#include "harness/search/generate/config_mutations.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "harness/search/generate/choices.h"

namespace ykchaos {
namespace {

Resources FewCpus() { return {{kVcore, OneOf({1, 1, 2, 2, 3, 4, 6}) * kCpu}}; }

void SetOrClear(Resources& amount) { amount = amount.empty() || Percent(60) ? FewCpus() : Resources(); }

void MutateProperty(Properties& properties) {
  static const std::vector<std::pair<std::string, std::vector<std::string>>> kChoices = {
      {"priority.offset", {"-100", "50", "100"}},   {"priority.policy", {"fence"}},
      {"preemption.policy", {"fence", "disabled"}}, {"preemption.policy", {"disabled"}},
      {"preemption.delay", {"5s", "20s"}},          {"application.sort.policy", {"fair"}},
      {"application.sort.priority", {"disabled"}},  {"application.unschedasks.backoff", {"1", "2"}}};
  if (!properties.empty() && Percent(60)) {
    properties.erase(std::next(properties.begin(), Between(0, static_cast<int>(properties.size()) - 1)));
    return;
  }
  const auto& [key, values] = AnyOf(kChoices);
  properties[key] = AnyOf(values);
}

Limit AnyLimit() {
  Limit limit;
  if (Percent(55)) {
    limit.users = {OneOf({"ann", "nobody", "*"})};
  } else {
    limit.groups = {OneOf({"staff", "nobody", "nobody"})};
  }
  if (Percent(75)) {
    limit.max = FewCpus();
  } else {
    limit.max_applications = 1;
  }
  return limit;
}

// Adds a limit, deletes one, or moves the parent's down. At a reload YuniKorn has its own code for each of these.
void MutateLimits(QueueSpec& parent, QueueSpec& child) {
  if (!parent.limits.empty() && Percent(40)) {
    child.limits = std::exchange(parent.limits, {});
    return;
  }
  std::vector<Limit>& limits = Percent(35) ? parent.limits : child.limits;
  if (!limits.empty() && Percent(50)) {
    limits.erase(limits.begin() + Between(0, static_cast<int>(limits.size()) - 1));
    return;
  }
  // The user `*` must come last.
  const Limit limit = AnyLimit();
  limits.insert(std::ranges::count(limit.users, "*") > 0 ? limits.end() : limits.begin(), limit);
  if (Percent(5)) child.name[0] = static_cast<char>(std::toupper(child.name[0]));
}

void MutateShape(QueueSpec& parent, QueueSpec& queue) {
  const std::string name = OneOf<std::string>({"c", "d", queue.name + "2"});
  switch (Between(0, 3)) {
    case 0:
      queue.children = queue.children.empty() ? std::vector<QueueSpec>{{.name = name}} : std::vector<QueueSpec>();
      break;
    case 1:
      parent.children.erase(parent.children.begin() + (&queue - parent.children.data()));
      break;
    default:
      parent.children.push_back({.name = name, .quota = {Percent(70) ? FewCpus() : Resources()}});
  }
}

}  // namespace

void WeighResources(PartitionConfig& partition) {
  partition.node_sort_weights.clear();
  for (const char* type : {"vcore", "memory", "pods"}) {
    if (Percent(60)) partition.node_sort_weights[type] = OneOf({0.0, 0.25, 1.0, 10.0});
  }
}

void RankQueuesOn(PartitionConfig& partition, const std::string& path) {
  ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& other) {
    if (other == "root" || !(path + ".").starts_with(other + ".")) return;
    if (Percent(60)) queue.quota.properties["priority.policy"] = "fence";
    if (Percent(60)) queue.quota.properties["priority.offset"] = OneOf({"-100", "50", "100"});
  });
}

void MutatePartition(PartitionConfig& partition) {
  std::vector<std::pair<QueueSpec*, QueueSpec*>> families;
  ForEachQueue(partition.root, [&](QueueSpec& parent, const std::string&) {
    for (QueueSpec& child : parent.children) families.emplace_back(&parent, &child);
  });
  if (families.empty()) return;
  const auto [parent, queue] = OneOf(families);
  WithOdds({{6, [&, edited = queue] { SetOrClear(edited->quota.guaranteed); }},
            {6, [edited = queue] { SetOrClear(edited->quota.max); }},
            {7, [edited = queue] { MutateProperty(edited->quota.properties); }},
            {1, [edited = queue] { edited->quota.max_applications = Between(0, 2); }},
            {4, [above = parent, edited = queue] { MutateLimits(*above, *edited); }},
            {5, [above = parent, edited = queue] { MutateShape(*above, *edited); }},
            {1, [&] { partition.node_sort_type = partition.node_sort_type.empty() ? "binpacking" : ""; }},
            {1, [&] { WeighResources(partition); }},
            {1, [&] { partition.placement_rules = {{.name = "provided", .create = true}}; }}});
}

void EnableQuotaPreemption(PartitionConfig& partition) {
  partition.quota_preemption_enabled = true;
  partition.root.quota.properties["quota.preemption.delay"] = "2s";
}

void LowerMax(PartitionConfig& partition, const std::string& path) {
  const std::string target = Percent(40) && std::ranges::count(path, '.') > 1 ? path.substr(0, path.rfind('.')) : path;
  const Resources max = FewCpus();
  ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& other) {
    if (other == target) queue.quota.max.LowerTo(max);
    // What is below it must not be promised more.
    if (!other.starts_with(target)) return;
    for (Resources* amount : {&queue.quota.max, &queue.quota.guaranteed}) {
      if (amount->Has(kVcore)) amount->LowerTo(max);
    }
  });
}

}  // namespace ykchaos
