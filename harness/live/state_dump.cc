// The scheduler's books, from its state dump.
#include <algorithm>

#include "harness/live/json_fields.h"
#include "harness/live/rest_reader.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

class DumpReader {
 public:
  DumpReader(const Roster& roster, const PodFinder& find_pod)
      : roster_(roster), find_pod_(find_pod), books_(roster.pods().size(), roster.nodes().size()) {}

  SchedulerBooks Read(const Json& dump) {
    ReadShimCache(Field(Field(dump, "rmDiagnostics"), "cache"));
    for (const Json& partition : Field(dump, "nodes")) {
      for (const Json& node : Field(partition, "nodesInfo")) ReadNode(node);
    }
    for (const Json& app : Field(dump, "applications")) ReadApplication(app);
    for (const Json& root : Field(dump, "queues")) {
      if (root.value("partition", "") == "default") ReadQueue(root);
    }
    std::ranges::sort(books_.apps, {}, &CoreApp::id);
    std::ranges::sort(books_.queues, {}, &CoreQueue::path);
    return std::move(books_);
  }

 private:
  Resources Amounts(const Json& owner, const char* key) const {
    Resources amounts;
    for (const auto& [name, amount] : Field(owner, key).items()) {
      if (const std::optional<ResourceType> type = roster_.types().Find(name))
        amounts.Set(*type, amount.get<std::int64_t>());
    }
    return amounts.Prune();
  }

  // Each item is an allocation, or its key alone.
  std::vector<PodId> Pods(const Json& owner, const char* key) const {
    std::vector<PodId> pods;
    for (const Json& item : Field(owner, key)) {
      if (const PodId pod = find_pod_(item.is_string() ? item.get<std::string>() : item.value("allocationKey", "")))
        pods.push_back(pod);
    }
    std::ranges::sort(pods);
    return pods;
  }

  void ReadShimCache(const Json& cache) {
    for (const auto& [name, node] : Field(cache, "nodes").items()) {
      if (const NodeId id = roster_.FindNode(name)) books_.shim_knows_node[id] = 1;
    }
    for (const Json& entry : Field(cache, "pods")) {
      const PodId pod = find_pod_(entry.value("uid", ""));
      if (!pod) continue;
      books_.shim_pods[pod].cached = true;
      books_.shim_pods[pod].named_node = roster_.FindNode(entry.value("nodeName", ""));
    }
    for (const Json& entry : Field(cache, "schedulingState")) {
      const PodId pod = find_pod_(entry.value("uid", ""));
      if (!pod) continue;
      books_.shim_pods[pod].assumed = entry.value("assumed", false);
      books_.shim_pods[pod].assigned_node = roster_.FindNode(entry.value("assignedNode", ""));
    }
  }

  void ReadNode(const Json& node) {
    const NodeId id = roster_.FindNode(node.value("nodeID", ""));
    if (!id) return;
    books_.core_nodes[id] = {true,
                             node.value("schedulable", false),
                             Amounts(node, "capacity"),
                             Amounts(node, "allocated"),
                             Amounts(node, "occupied"),
                             Amounts(node, "available"),
                             Pods(node, "allocations"),
                             Pods(node, "foreignAllocations"),
                             Pods(node, "reservations")};
  }

  void ReadApplication(const Json& app) {
    const AppId id = roster_.FindApp(app.value("applicationID", ""));
    const std::optional<AppState> state = kAppStates.Find(app.value("applicationState", ""));
    if (!id || !state || state == AppState::kCompleted || state == AppState::kFailed || state == AppState::kRejected)
      return;
    books_.apps.push_back({id, app.value("queueName", ""), *state, Amounts(app, "usedResource")});
    for (const Json& ask : Field(app, "requests")) {
      const PodId pod = find_pod_(ask.value("allocationKey", ""));
      if (!pod) continue;
      books_.core_pods[pod].pending = true;
      books_.core_pods[pod].triggered = ask.value("triggeredPreemption", false);
    }
    for (const Json& allocation : Field(app, "allocations")) {
      const PodId pod = find_pod_(allocation.value("allocationKey", ""));
      if (!pod) continue;
      books_.core_pods[pod].allocated_on = roster_.FindNode(allocation.value("nodeId", ""));
      books_.core_pods[pod].marked = allocation.value("preempted", false);
    }
  }

  void ReadQueue(const Json& queue) {
    books_.queues.push_back({queue.value("queuename", ""), Amounts(queue, "allocatedResource"),
                             Amounts(queue, "pendingResource"), Amounts(queue, "preemptingResource")});
    for (const Json& child : Field(queue, "children")) ReadQueue(child);
  }

  const Roster& roster_;
  const PodFinder& find_pod_;
  SchedulerBooks books_;
};

}  // namespace

SchedulerBooks ReadStateDump(const Json& dump, const Roster& roster, const PodFinder& find_pod) {
  return DumpReader(roster, find_pod).Read(dump);
}

}  // namespace ykchaos
