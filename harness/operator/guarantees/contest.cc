#include "harness/operator/guarantees/contest.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kMostStagedPods = 5000;
constexpr std::int64_t kPodsPerNode = 4;
constexpr const char* kPoolLabel = "pool";
constexpr const char* kContestedPool = "node";
constexpr const char* kClaimPrefix = "claim-";

std::int64_t DivideUp(std::int64_t amount, std::int64_t divisor) { return (amount + divisor - 1) / divisor; }

// In a plain contest all pods are alike and share all nodes. Any other would have too many pods that way. There only
// the contested part of the cluster has small pods, and each other holding fills a pool of nodes of its own.
class Stagehand {
 public:
  Stagehand(const QueueMap& map, const WorstCase& worst) : map_(map), worst_(worst), type_(worst.claim.type) {
    contest_ = {{.types = map.types(), .queues = map.config()}, type_};
  }

  std::optional<Contest> Stage() {
    if (TotalOf(worst_.crowd) > kMostStagedPods || worst_.cluster / WholeNode() > kMostStagedPods) return std::nullopt;
    for (const Holding& holding : worst_.crowd) AddCrowd(holding);
    AddHoldings(worst_.shielded, 0s, kMostContestedPods);
    AddHoldings(worst_.head_start, 0s, 0);
    AddHoldings(worst_.borrowed, 0s, kMostContestedPods);
    // These are the newest pods, which YuniKorn would take first if their guarantee did not protect them.
    AddHoldings(worst_.guaranteed, 3s, 0);
    const std::int64_t idle = worst_.cluster - staged_;
    const std::int64_t usable = worst_.is_idle_room_usable ? idle / worst_.pod_size : 0;
    const std::int64_t idle_slots = worst_.is_plain ? usable : std::min(usable, kMostContestedPods);
    AddNodes("spare", idle - idle_slots * worst_.pod_size, WholeNode());
    const std::int64_t per_node = type_ == kPods ? kDefaultPodsPerNode : kPodsPerNode;
    AddNodes(kContestedPool, (slots_ + idle_slots) * worst_.pod_size, per_node * worst_.pod_size);
    const Time claim_at = 9s + 1s * (CountPods(contest_.scenario) / 20);
    for (const Holding& holding : worst_.asked) {
      const std::int64_t pods = std::max<std::int64_t>(holding.amount / worst_.pod_size, 1);
      AddPods(holding, claim_at, kClaimPrefix, std::min(pods, worst_.is_plain ? pods : kMostContestedPods),
              worst_.pod_size, kContestedPool);
    }
    if (CountPods(contest_.scenario) > kMostStagedPods) return std::nullopt;
    std::ranges::stable_sort(contest_.scenario.steps, {}, &Step::at);
    AddOtherRequests();
    AddOtherCapacity();
    return std::move(contest_);
  }

 private:
  std::int64_t WholeNode() const {
    return type_ == kPods ? kDefaultPodsPerNode : kPodsPerNode * LargestPod(type_, worst_.cluster);
  }

  // A name that Kubernetes takes, and that tells the leaf.
  std::string NewName(const std::string& prefix, const PromisedQueue& leaf) {
    std::string stem = leaf.path.substr(leaf.path.rfind('.') + 1, 30);
    std::erase_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; });
    if (stem.empty() || stem.front() == '-' || stem.back() == '-') stem = "q" + stem + "q";
    std::string name = prefix + stem;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}{}-no{}", prefix, stem, number);
    return name;
  }

  void AddPods(const Holding& holding, Time at, const std::string& prefix, std::int64_t count, std::int64_t size,
               const std::string& pool) {
    if (count == 0) return;
    const std::string name = NewName(prefix, *holding.leaf->queue);
    // A user has one application for all their pods in a leaf, as in the ledger.
    const std::string app =
        size == 0 ? name : applications_.try_emplace({holding.entrance, holding.peer}, name).first->second;
    PodSpec pod = {name, app, holding.entrance->queue, holding.Who()};
    if (size > 0) pod.request.Set(type_, size);
    if (!worst_.is_plain || !worst_.crowd.empty()) pod.selector = {{kPoolLabel, pool}};
    contest_.leaf_of[name] = holding.leaf->queue;
    contest_.scenario.steps.push_back({at, Submit{std::move(pod), static_cast<int>(count)}});
  }

  // Nodes of `size` each, and a smaller one for the rest.
  void AddNodes(const std::string& pool, std::int64_t amount, std::int64_t size) {
    const auto add = [&](const std::string& name, std::int64_t count, std::int64_t capacity) {
      if (count <= 0 || capacity <= 0) return;
      NodeGroup& group = contest_.scenario.nodes.emplace_back(NodeGroup{{.name = name}, static_cast<int>(count)});
      group.node.capacity.Set(type_, capacity);
      if (!worst_.is_plain || !worst_.crowd.empty()) group.node.labels = {{kPoolLabel, pool}};
    };
    add(pool, amount / size, size);
    add(pool + "-last", 1, amount % size);
  }

  void AddHoldings(const Holdings& holdings, Time at, std::int64_t contested_pods) {
    for (const Holding& holding : holdings) {
      const std::int64_t whole_pods = holding.amount / worst_.pod_size;
      const std::int64_t small = worst_.is_plain ? whole_pods : std::min(whole_pods, contested_pods);
      AddPods(holding, at, "hold-", small, worst_.pod_size, kContestedPool);
      contested_pods -= small;
      slots_ += small;
      staged_ += holding.amount;
      const std::int64_t rest = holding.amount - small * worst_.pod_size;
      for (const std::int64_t part : {rest - rest % WholeNode(), rest % WholeNode()}) {
        if (part == 0) continue;
        const std::string pool = NewName("pool-", *holding.leaf->queue);
        const std::int64_t size = type_ == kPods ? 1 : std::min(part, WholeNode());
        AddNodes(pool, part, std::min(part, WholeNode()));
        AddPods(holding, at, "keep-", part / size, size, pool);
      }
    }
  }

  void AddCrowd(const Holding& holding) {
    for (std::int64_t application = 0; application < holding.amount; ++application)
      AddPods(holding, 0s, "app-", 1, 0, "crowd");
  }

  // Real pods request CPU and memory too. Here they request so little that no guarantee, max or limit on those decides.
  void AddOtherRequests() {
    std::map<const PromisedQueue*, std::int64_t> pods_under;
    for (const Submit* submit : ActionsOf<Submit>(contest_.scenario)) {
      for (const PromisedQueue& queue : PathOf{*contest_.leaf_of.at(submit->pod.name)})
        pods_under[&queue] += submit->count;
    }
    Resources small = {{kVcore, 100}, {kMemory, 256 * kMebibyte}};
    for (const auto& [queue, pods] : pods_under) {
      std::vector<const Resources*> ceilings = {&queue->guaranteed, &queue->max};
      for (const Limit& limit : queue->limits) ceilings.push_back(&limit.max);
      for (const Resources* ceiling : ceilings) {
        if ((*ceiling)[kVcore] > 0) small.LowerTo({{kVcore, std::max<std::int64_t>((*ceiling)[kVcore] / pods, 1)}});
        if ((*ceiling)[kMemory] >= kLeastPodMemory) {
          small.LowerTo({{kMemory, static_cast<std::int64_t>(
                                       std::bit_floor(static_cast<std::uint64_t>((*ceiling)[kMemory] / pods)))}});
        }
      }
    }
    for (Submit* submit : ActionsOf<Submit>(contest_.scenario)) {
      for (const ResourceType type : small.types()) {
        if (!submit->pod.request.Has(type)) submit->pod.request.Set(type, small[type]);
      }
    }
  }

  // The cluster holds the guarantees on the other types too.
  void AddOtherCapacity() {
    std::int64_t nodes = 0;
    for (const NodeGroup& group : contest_.scenario.nodes) nodes += group.count;
    if (const std::int64_t applications = TotalOf(worst_.crowd); applications > 0) {
      contest_.scenario.nodes.push_back({{.name = "crowd", .labels = {{kPoolLabel, "crowd"}}},
                                         static_cast<int>(DivideUp(applications, kDefaultPodsPerNode))});
    }
    Resources capacity = {{kVcore, 16 * kCpu}, {kMemory, 64 * kGibibyte}};
    for (const ResourceType type : map_.cluster().PositiveTypes()) {
      if (type == kPods || type == type_) continue;
      const std::int64_t share = DivideUp(DivideUp(map_.cluster()[type], nodes), UnitOf(type)) * UnitOf(type);
      capacity.RaiseTo({{type, share}});
    }
    for (NodeGroup& group : contest_.scenario.nodes) {
      for (const ResourceType type : capacity.types()) {
        if (!group.node.capacity.Has(type)) group.node.capacity.Set(type, capacity[type]);
      }
    }
  }

  const QueueMap& map_;
  const WorstCase& worst_;
  ResourceType type_;
  Contest contest_;
  std::set<std::string> names_;
  std::map<std::pair<const Entrance*, int>, std::string> applications_;
  // How many small pods have been added, and how much of the type all pods hold.
  std::int64_t slots_ = 0;
  std::int64_t staged_ = 0;
};

}  // namespace

std::optional<Contest> StageContest(const QueueMap& map, const WorstCase& worst) {
  return Stagehand(map, worst).Stage();
}

ContestResult PlayContest(const Contest& contest, FixSet fixes) {
  const Recording recording = Simulate(contest.scenario, {contest.scenario.seed, fixes});
  ContestResult result;
  for (const PodId id : recording.snapshot.cluster.pods.ids()) {
    const ClusterPod& pod = recording.snapshot.cluster.pods[id];
    const PodSpec& spec = recording.history.roster.Spec(id);
    const bool got_its_place = pod.HoldsRoom() || pod.state == PodState::kDeleted;
    if (spec.name.starts_with(kClaimPrefix)) {
      result.left_waiting += pod.HoldsRoom() ? 0 : 1;
    } else if (got_its_place) {
      auto& [before, after] = result.held[contest.leaf_of.at(spec.name)];
      before += spec.request[contest.type];
      after += pod.HoldsRoom() ? spec.request[contest.type] : 0;
    } else {
      result.was_set_up = false;
    }
  }
  return result;
}

}  // namespace ykchaos
