// The pods, nodes, applications and queues of a run: the name and spec behind every id. A run's own roster has each
// object as it was created, beside the revisions that steps have made of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/id.h"
#include "core/model/cluster_spec.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// The shim makes an application for each pod whose application id has this suffix.
inline constexpr std::string_view kOwnApplicationSuffix = "-uniqueautogen";

// Numbers what a node became by an edit, or a pod by a resize. 0 is the object as the roster has it.
using Revision = std::uint32_t;

// The pods NAME-0, NAME-1, ... of one spec.
struct PodGroup {
  PodSpec spec;
  std::uint64_t key = 0;
  // None for foreign pods.
  AppId app;
  // The spec's `node`.
  NodeId pinned;
  std::uint32_t minted = 0;
  // For placeholders, the group of the first one's owner.
  const PodGroup* made_from = nullptr;
};

struct PodEntry {
  NodeId OwnNode() const { return group->pinned ? group->pinned : starts_on; }

  const PodGroup* group = nullptr;
  // Seeds the random choices about this pod. A re-created pod has the name of the one before it, but another key.
  std::uint64_t key = 0;
  std::uint32_t ordinal = 0;
  PodId predecessor;
  // The node that it is on when it is created, if any.
  NodeId starts_on;
  // For a placeholder, the pod whose priority and queue it takes.
  PodId owner;
};

struct NodeEntry {
  std::string name;
  std::shared_ptr<const NodeSpec> spec;
  std::uint64_t key = 0;
};

class Roster {
 public:
  // Every node that the run will ever have, so that ids can follow name order.
  Roster(ResourceTypes types, std::vector<NodeEntry> nodes);

  // Returns the existing group if there is one of that name.
  PodGroup& GroupFor(const PodSpec& spec);
  PodId MintPod(PodGroup& group, NodeId starts_on = {});
  // A real cluster's pod keeps its own name, in place of NAME-N.
  void GiveName(PodId pod, std::string name) { given_names_.Ensure(pod) = std::move(name); }
  PodId MintSuccessor(PodId pod);
  // It may run where the application's earliest pod that declares the task group may, and is otherwise like `owner`,
  // which defaults to that pod. None if there is no such pod.
  PodId MintPlaceholder(std::string_view app, const std::string& task_group, PodId owner = {});
  QueueId InternQueue(std::string_view path);
  Revision AddRevision(NodeSpec node);
  Revision AddRevision(PodId pod, const Resources& request);
  bool HasRevisions() const { return !node_revisions_.empty() || !pod_revisions_.empty(); }
  // For a copy of the roster that follows a run, and so has each object as it is at that moment.
  void Revise(NodeId node, Revision revision) { nodes_[node].spec = node_revisions_[revision - 1]; }
  void Revise(PodId pod, Revision revision) { pods_[pod].group = pod_revisions_[revision - 1].get(); }

  const ResourceTypes& types() const { return types_; }
  const IdVector<PodId, PodEntry>& pods() const { return pods_; }
  const IdVector<NodeId, NodeEntry>& nodes() const { return nodes_; }
  IdRange<AppId> apps() const { return app_names_.ids(); }
  IdRange<QueueId> queues() const { return queue_paths_.ids(); }

  const PodSpec& Spec(PodId pod) const { return pods_[pod].group->spec; }
  const NodeSpec& Spec(NodeId node) const { return *nodes_[node].spec; }
  const Resources& Request(PodId pod) const { return Spec(pod).request; }
  const NodeSpec& Spec(NodeId node, Revision revision) const {
    return revision == 0 ? Spec(node) : *node_revisions_[revision - 1];
  }
  const Resources& Request(PodId pod, Revision revision) const {
    return revision == 0 ? Request(pod) : pod_revisions_[revision - 1]->spec.request;
  }
  NamedNode Named(NodeId node, Revision revision = 0) const { return {Name(node), Spec(node, revision)}; }
  AppId AppOf(PodId pod) const { return pods_[pod].group->app; }
  // Whether the pod's node, selector, node affinity and tolerations let it onto the node.
  bool MayRunOn(PodId pod, NodeId node, Revision revision = 0) const;

  std::string Name(PodId pod) const;
  const std::string& Name(NodeId node) const { return nodes_[node].name; }
  const std::string& Name(AppId app) const { return app_names_[app]; }
  const std::string& Name(QueueId queue) const { return queue_paths_[queue]; }
  // "low-0, low-1 and 5 more".
  std::string Names(const std::vector<PodId>& pods) const;

  // None if there is no such name.
  NodeId FindNode(std::string_view name) const;
  AppId FindApp(std::string_view name) const;

 private:
  AppId InternApp(const std::string& name);
  PodId Add(PodEntry pod);
  PodId MintPlaceholderOf(PodId owner, PodSpec spec);

  ResourceTypes types_;
  IdVector<NodeId, NodeEntry> nodes_;
  // Pods point to their groups. A copy of the roster shares the groups, and so may outlive its original.
  std::map<std::string, std::shared_ptr<PodGroup>, std::less<>> groups_;
  // For the pods that have an application of their own.
  std::vector<std::shared_ptr<PodGroup>> single_groups_;
  // The earliest pod that declares each task group of each application.
  std::map<std::pair<std::string, std::string>, PodId> declarers_;
  IdVector<PodId, PodEntry> pods_;
  std::vector<std::shared_ptr<const NodeSpec>> node_revisions_;
  // A resized pod is no longer like the others of its group, and so gets one of its own.
  std::vector<std::shared_ptr<const PodGroup>> pod_revisions_;
  IdVector<PodId, std::string> given_names_;
  IdVector<AppId, std::string> app_names_;
  std::map<std::string, AppId, std::less<>> apps_;
  IdVector<QueueId, std::string> queue_paths_;
  std::map<std::string, QueueId, std::less<>> queues_;
};

}  // namespace ykchaos
