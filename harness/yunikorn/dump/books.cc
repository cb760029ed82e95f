#include "harness/yunikorn/dump/books.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {
namespace {

class BookKeeper {
 public:
  BookKeeper(const Roster& roster, const PodFinder& find_pod)
      : roster_(roster), find_pod_(find_pod), books_(roster.pods().size(), roster.nodes().size()) {}

  SchedulerBooks Enter(const ClusterDump& dump) {
    if (dump.cache) EnterCache(*dump.cache);
    for (const DumpNode& node : dump.nodes) EnterNode(node);
    for (const DumpApp& app : dump.apps) EnterApp(app);
    if (dump.root) dump.root->ListTotals(books_.queues);
    std::ranges::sort(books_.apps, {}, &CoreApp::id);
    std::ranges::sort(books_.queues, {}, &CoreQueue::path);
    return std::move(books_);
  }

 private:
  PodId Find(std::string_view uid) const { return find_pod_(std::string(uid)); }

  template <typename Entries, typename UidOf = std::identity>
  std::vector<PodId> FindAll(const Entries& entries, UidOf uid_of = {}) const {
    std::vector<PodId> pods;
    for (const auto& entry : entries) {
      if (const PodId pod = Find(std::invoke(uid_of, entry))) pods.push_back(pod);
    }
    std::ranges::sort(pods);
    return pods;
  }

  void EnterCache(const ShimCacheDump& cache) {
    for (const auto& [name, node] : cache.nodes) {
      if (const NodeId id = roster_.FindNode(name)) books_.shim_knows_node[id] = 1;
    }
    for (const KubePod& cached : cache.pods) {
      const PodId pod = Find(cached.uid);
      if (!pod) continue;
      books_.shim_pods[pod].cached = true;
      books_.shim_pods[pod].named_node = roster_.FindNode(cached.node);
    }
    for (const auto& [uid, assignment] : cache.assignments) {
      const PodId pod = Find(uid);
      if (!pod) continue;
      books_.shim_pods[pod].assumed = assignment.is_assumed;
      books_.shim_pods[pod].assigned_node = roster_.FindNode(assignment.node);
    }
  }

  void EnterNode(const DumpNode& node) {
    const NodeId id = roster_.FindNode(node.name);
    if (!id) return;
    CoreNode& core = books_.core_nodes[id] = node.Totals(roster_.types());
    core.allocations = FindAll(node.allocations);
    core.foreign = FindAll(node.foreign, &DumpAllocation::uid);
    core.reservations = FindAll(node.reservations);
  }

  void EnterApp(const DumpApp& app) {
    const AppId id = roster_.FindApp(app.id);
    if (!id || !app.IsLive()) return;
    books_.apps.push_back({id, app.queue, app.state, *app.used});
    for (const DumpAllocation& ask : app.asks) {
      const PodId pod = Find(ask.uid);
      if (!pod) continue;
      books_.core_pods[pod].pending = true;
      books_.core_pods[pod].triggered = ask.has_triggered;
    }
    for (const DumpAllocation& allocation : app.allocations) {
      const PodId pod = Find(allocation.uid);
      if (!pod) continue;
      books_.core_pods[pod].allocated_on = roster_.FindNode(allocation.node);
      books_.core_pods[pod].marked = allocation.is_marked;
    }
  }

  const Roster& roster_;
  const PodFinder& find_pod_;
  SchedulerBooks books_;
};

}  // namespace

DumpedBooks ReadStateDump(std::string text, const Roster& roster, const PodFinder& find_pod) {
  const std::unique_ptr<ClusterDump> dump = ParseBooksOfDump(std::move(text), roster.types());
  return {BookKeeper(roster, find_pod).Enter(*dump), dump->lists_foreign_pods};
}

}  // namespace ykchaos
