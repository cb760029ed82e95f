#include "harness/search/generate/base_scenarios.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/search/generate/choices.h"

namespace ykchaos {
namespace {

Step SubmitStep(Time at, const std::string& name, const Entrance& entrance, const Resources& size, std::int64_t count) {
  return {at, Submit{{name, name, entrance.queue, entrance.submitter, size + Resources{{kPods, 1}}},
                     static_cast<int>(count)}};
}

// Rounds down to what a person would write.
std::int64_t Rounded(std::int64_t amount, ResourceType type) {
  for (const std::int64_t unit : {UnitOf(type), type == kMemory ? kMebibyte : UnitOf(type) / 10}) {
    if (unit > 0 && amount >= unit) return amount / unit * unit;
  }
  return std::max<std::int64_t>(amount, 1);
}

const Entrance& ChooseAsker(const UserTree& tree) {
  const Entrance* asker = nullptr;
  for (int tries = Percent(95) ? 30 : 1; tries > 0 && (asker == nullptr || asker->guaranteed.empty()); --tries)
    asker = &AnyOf(tree.entrances);
  return *asker;
}

// Mostly a near relative, since fences and shared maxima keep preemption within a family.
const Entrance& ChooseFiller(const UserTree& tree, const Entrance& asker) {
  const auto kinship = [&](const Entrance& other) {
    return other.leaf == asker.leaf ? -1 : std::ranges::mismatch(other.leaf, asker.leaf).in1 - other.leaf.begin();
  };
  const Entrance* filler = &AnyOf(tree.entrances);
  for (int tries = OneOf({2, 4, 8}); tries > 0; --tries) {
    const Entrance& other = AnyOf(tree.entrances);
    if (kinship(*filler) < 0 || (tries > 2 && kinship(other) > kinship(*filler))) filler = &other;
  }
  return *filler;
}

// The types that pods can request and that the two queues are measured by.
std::vector<ResourceType> LimitedTypes(const UserTree& tree, const Entrance& asker, const Entrance& filler) {
  std::vector<ResourceType> types;
  const TypeSet limited = asker.guaranteed.empty()
                              ? asker.max.PositiveTypes() | filler.max.PositiveTypes()
                              : asker.guaranteed.PositiveTypes() | filler.guaranteed.PositiveTypes();
  for (const ResourceType type : limited) {
    // To YuniKorn `cpu` is a type of its own, which no pod can request.
    if (type != kPods && tree.types.Name(type) != "cpu") types.push_back(type);
  }
  if (types.empty()) return {kVcore};
  if (Percent(60)) return {OneOf(types)};
  return types;
}

// These must keep a scenario within the mutator's kMostGeneratedPods, or it would be rejected.
constexpr std::int64_t kMostBaseNodes = 9;
constexpr std::int64_t kLargestPodsOnANode = 4;

// The most that one generated pod requests. Machines with four times as much can be rented.
std::int64_t LargestBasePod(ResourceType type, std::int64_t quota) {
  if (type == kVcore) return 64 * kCpu;
  // Storage and huge pages are counted in bytes, like memory. Any other type is taken for a device, such as a GPU.
  return type == kMemory || quota >= kMebibyte ? 512 * kGibibyte : 2;
}

std::int64_t DividedUp(std::int64_t amount, std::int64_t parts) { return (amount + parts - 1) / parts; }

// What the filling pods are to hold of one resource type.
struct FillAmount {
  ResourceType type;
  std::int64_t total;
  std::int64_t largest_pod;
};

// Mostly one that is within `limit` too.
const Resources& PodSizeFor(const UserSizes& sizes, const Resources& node, const Resources& limit) {
  for (int tries = 0;; ++tries) {
    const Resources& size = AnyOf(sizes.pods);
    if (size.FitsStrict(node) && (tries > 50 || size.FitsOpen(limit))) return size;
  }
}

// How many fit, by the types that `room` has.
std::int64_t CountWithin(const Resources& size, const Resources& room, std::int64_t most) {
  for (const ResourceType type : size.PositiveTypes() & room.types()) most = std::min(most, room[type] / size[type]);
  return most;
}

// As many of the user's nodes as it takes to bring the filler above its guarantee, all full.
Scenario SizedBaseScenario(const UserTree& tree, const Entrance& asker, const Entrance& filler) {
  constexpr std::int64_t kMostFillers = 300;
  const Resources& node = AnyOf(tree.sizes.nodes);
  const Resources& fill = PodSizeFor(tree.sizes, node, filler.max);
  const Resources& ask = PodSizeFor(tree.sizes, node, asker.guaranteed);
  const std::int64_t per_node = CountWithin(fill, node, kMostFillers);
  const std::int64_t guaranteed = filler.guaranteed.empty() ? 0 : CountWithin(fill, filler.guaranteed, kMostFillers);
  const std::int64_t nodes = std::min(guaranteed / per_node + OneOf({1, 1, 2}), kMostFillers / per_node);
  Scenario scenario = {.types = tree.types,
                       .queues = tree.config,
                       .nodes = {{{.name = "node", .capacity = node}, static_cast<int>(nodes)}},
                       .settle = 20s,
                       .keeps_sizes = true};
  const Resources one_pod = {{kPods, 1}};
  scenario.steps = {SubmitStep(0s, "fill", filler, fill - one_pod, nodes * per_node),
                    SubmitStep(10s, "wave", asker, ask - one_pod, Between(1, 4))};
  return scenario;
}

}  // namespace

Scenario BaseScenario() {
  const int node_cpus = OneOf({1, 2, 2, 3, 4, 4});
  const int nodes = OneOf({1, 1, 2});
  const int filler_cpus = node_cpus % 2 == 0 && Percent(30) ? 2 : 1;
  const int asker_cpus = Percent(60) ? filler_cpus : Between(1, node_cpus);
  const int askers = OneOf({1, 1, 2});
  PartitionConfig partition;
  partition.root.submit_acl = "*";
  partition.root.quota.properties = {{"preemption.delay", "1s"}};
  partition.root.children = {{.name = "a"},
                             {.name = "b", .quota = {{{kVcore, (askers * asker_cpus + Between(0, 2)) * kCpu}}}}};
  Scenario scenario = {.queues = std::make_shared<const QueueConfig>(QueueConfig{{partition}}),
                       .nodes = {{{.name = "node"}, nodes}},
                       .settle = 20s};
  scenario.nodes[0].node.capacity.Set(kVcore, node_cpus * kCpu);
  scenario.steps = {SubmitStep(0s, "fill", {"root.a"}, {{kVcore, filler_cpus * kCpu}}, nodes * node_cpus / filler_cpus),
                    SubmitStep(10s, "wave", {"root.b"}, {{kVcore, asker_cpus * kCpu}}, askers)};
  return scenario;
}

Scenario BaseScenarioFor(const UserTree& tree) {
  const Entrance& asker = ChooseAsker(tree);
  const Entrance& filler = ChooseFiller(tree, asker);
  if (!tree.sizes.empty()) return SizedBaseScenario(tree, asker, filler);
  const int askers_in_guarantee = Between(1, 4);
  std::int64_t fillers_per_node = Between(1, 6);
  std::int64_t nodes = OneOf({1, 1, 2});
  const int spare_units = Between(0, 4);
  const bool heeds_max = Percent(85);
  Resources ask;
  std::vector<FillAmount> amounts;
  for (const ResourceType type : LimitedTypes(tree, asker, filler)) {
    std::int64_t scale = 4 * UnitOf(type);
    for (const Resources* limit : {&filler.max, &filler.guaranteed, &asker.max, &asker.guaranteed}) {
      if ((*limit)[type] > 0) scale = std::min((*limit)[type], kLargestAmount);
    }
    const std::int64_t largest_pod = LargestBasePod(type, scale);
    ask.Set(type, std::min(Rounded(scale / askers_in_guarantee, type), largest_pod));
    std::int64_t total = std::min(filler.guaranteed[type], kLargestAmount) + (nodes + spare_units) * ask[type];
    if (heeds_max && filler.max[type] > 0) total = std::min(total, filler.max[type]);
    amounts.push_back({type, total, largest_pod});
  }
  // A large guarantee is filled with more pods and nodes, and not with larger ones.
  std::int64_t pods_needed = 1;
  for (const FillAmount& amount : amounts)
    pods_needed = std::max(pods_needed, DividedUp(amount.total, amount.largest_pod));
  nodes = std::clamp(DividedUp(pods_needed, kLargestPodsOnANode), nodes, kMostBaseNodes);
  fillers_per_node = std::max(fillers_per_node, std::min(DividedUp(pods_needed, nodes), kLargestPodsOnANode));
  if (nodes > 2) fillers_per_node = kLargestPodsOnANode;

  Scenario scenario = {.types = tree.types,
                       .queues = tree.config,
                       .nodes = {{{.name = "node"}, static_cast<int>(nodes)}},
                       .settle = 20s};
  Resources fill;
  for (const auto& [type, total, largest_pod] : amounts) {
    const std::int64_t share = total / nodes / fillers_per_node;
    // Rounding down each of many pods would leave their queue within its guarantee, and so with no victim.
    const std::int64_t size = Rounded(nodes > 2 ? share + UnitOf(type) : share, type);
    fill.Set(type, std::min({size, largest_pod,
                             std::max<std::int64_t>(kLargestPodsOnANode * largest_pod / fillers_per_node, 1)}));
    scenario.nodes[0].node.capacity.Set(type, std::max(fill[type] * fillers_per_node, ask[type]));
  }
  const int askers = Between(1, askers_in_guarantee);
  scenario.steps = {SubmitStep(0s, "fill", filler, fill, nodes * fillers_per_node),
                    SubmitStep(10s, "wave", asker, ask, askers)};
  return scenario;
}

}  // namespace ykchaos
