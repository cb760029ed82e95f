#include "oracles/roster.h"

#include <algorithm>
#include <iterator>

#include "core/base/draws.h"
#include "core/base/text.h"

namespace ykchaos {

Roster::Roster(ResourceTypes types, std::vector<NodeEntry> nodes) : types_(std::move(types)) {
  std::ranges::sort(nodes, {}, &NodeEntry::name);
  nodes_.reserve(nodes.size());
  for (NodeEntry& node : nodes) {
    node.key = HashName(node.name);
    nodes_.Add(std::move(node));
  }
}

PodGroup& Roster::GroupFor(const PodSpec& spec) {
  const auto [entry, is_new] = groups_.try_emplace(spec.name);
  if (!is_new) return *entry->second;
  entry->second = std::make_shared<PodGroup>();
  PodGroup& group = *entry->second;
  group.spec = spec;
  group.key = HashName(spec.name);
  group.pinned = FindNode(spec.node);
  if (!spec.foreign && !spec.app.ends_with(kOwnApplicationSuffix)) group.app = InternApp(spec.app);
  return group;
}

AppId Roster::InternApp(const std::string& name) {
  AppId& app = apps_[name];
  if (!app) app = app_names_.Add(name);
  return app;
}

PodId Roster::Add(PodEntry pod) {
  const PodGroup& shared = pod.predecessor ? *groups_.at(pod.group->spec.name) : *pod.group;
  if (!shared.spec.foreign && !shared.app) {
    PodGroup& own = *single_groups_.emplace_back(std::make_shared<PodGroup>(shared));
    // The pod's number stands in for its UID.
    own.spec.app.replace(own.spec.app.size() - kOwnApplicationSuffix.size(), std::string::npos,
                         "-uid-" + std::to_string(pods_.size()));
    own.app = InternApp(own.spec.app);
    pod.group = &own;
  }
  const PodId id = pods_.Add(pod);
  if (const PodSpec& spec = pod.group->spec; spec.gang && pod.ordinal == 0) {
    for (const TaskGroup& group : spec.gang->groups) declarers_.try_emplace({spec.app, group.name}, id);
  }
  return id;
}

PodId Roster::MintPod(PodGroup& group, NodeId starts_on) {
  if (!starts_on && group.spec.IsCreatedOnNode()) starts_on = group.pinned;
  const std::uint32_t ordinal = group.minted++;
  return Add({&group, Combine(group.key, ordinal), ordinal, {}, starts_on});
}

PodId Roster::MintSuccessor(PodId pod) {
  PodEntry successor = pods_[pod];
  successor.key = Combine(successor.key, 0);
  successor.predecessor = pod;
  if (!successor.group->spec.IsCreatedOnNode()) successor.starts_on = {};
  return Add(successor);
}

PodId Roster::MintPlaceholder(std::string_view app, const std::string& task_group, PodId owner) {
  const auto declarer = declarers_.find({std::string(app), task_group});
  if (declarer == declarers_.end()) return {};
  // After a restart the shim may learn of the application from a placeholder.
  if (owner && pods_[owner].owner) owner = pods_[owner].owner;
  if (!owner) owner = declarer->second;
  // Every member's annotation says where the first would have the placeholders run.
  const PodSpec& first = Spec(declarer->second);
  PodSpec like = Spec(owner);
  like.selector = first.selector;
  like.tolerations = first.tolerations;
  like.node_affinity = first.node_affinity;
  const Gang& gang = like.gang.emplace(first.gang.value_or(Gang()));
  return MintPlaceholderOf(owner, PlaceholderFor(like, gang.groups.at(gang.FindGroup(task_group))));
}

PodId Roster::MintPlaceholderOf(PodId owner, PodSpec spec) {
  PodGroup& numbered = GroupFor(spec);
  if (numbered.made_from == nullptr) numbered.made_from = pods_[owner].group;
  const PodId pod = MintPod(numbered);
  pods_[pod].owner = owner;
  // An application that begins again with another pod gets other placeholders under the same name.
  if (numbered.made_from != pods_[owner].group) {
    PodGroup& own = *single_groups_.emplace_back(std::make_shared<PodGroup>(numbered));
    own.spec = std::move(spec);
    own.pinned = FindNode(own.spec.node);
    pods_[pod].group = &own;
  }
  return pod;
}

QueueId Roster::InternQueue(std::string_view path) {
  QueueId& queue = queues_[std::string(path)];
  if (!queue) queue = queue_paths_.Add(std::string(path));
  return queue;
}

Revision Roster::AddRevision(NodeSpec node) {
  node_revisions_.push_back(std::make_shared<const NodeSpec>(std::move(node)));
  return static_cast<Revision>(node_revisions_.size());
}

Revision Roster::AddRevision(PodId pod, const Resources& request) {
  PodGroup resized = *pods_[pod].group;
  resized.spec.request = request;
  pod_revisions_.push_back(std::make_shared<const PodGroup>(std::move(resized)));
  return static_cast<Revision>(pod_revisions_.size());
}

bool Roster::MayRunOn(PodId pod, NodeId node, Revision revision) const {
  const PodGroup& group = *pods_[pod].group;
  return (!group.pinned || group.pinned == node) && SelectsAndTolerates(group.spec, Named(node, revision));
}

std::string Roster::Name(PodId pod) const {
  if (given_names_.Contains(pod)) return given_names_[pod];
  return Spec(pod).name + "-" + std::to_string(pods_[pod].ordinal);
}

std::string Roster::Names(const std::vector<PodId>& pods) const {
  std::vector<std::string> names;
  std::ranges::transform(pods, std::back_inserter(names), [&](PodId pod) { return Name(pod); });
  return JoinSome(names);
}

NodeId Roster::FindNode(std::string_view name) const {
  const auto found = std::ranges::lower_bound(nodes_, name, std::less(), &NodeEntry::name);
  return found != nodes_.end() && found->name == name ? NodeId(found - nodes_.begin()) : NodeId();
}

AppId Roster::FindApp(std::string_view name) const {
  const auto found = apps_.find(name);
  return found == apps_.end() ? AppId() : found->second;
}

}  // namespace ykchaos
