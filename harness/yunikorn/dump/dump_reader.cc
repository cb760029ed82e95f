// Reads /debug/fullstatedump, as YuniKorn 1.5 to 1.9 write it.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "harness/kube/object_reader.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/dump/pod_list.h"
#include "harness/yunikorn/dump/utf8.h"

namespace ykchaos {
namespace {

class StateDumpReader {
 public:
  enum class Extent : std::uint8_t { kBooks, kWhole };

  StateDumpReader(ClusterDump& dump, Extent extent)
      : dump_(dump), pool_(dump.pool), is_whole_(extent == Extent::kWhole) {}

  void Read(std::string text) {
    WalkJsonFile(AsUtf8(std::move(text), dump_.file), dump_.file, "a state dump",
                 [&](std::string_view key, JsonValue value) { ReadSection(key, value); });
    Finish();
  }

 private:
  void ReadSection(std::string_view key, JsonValue value) {
    if (key == "timestamp") dump_.taken = TimeOfNanoseconds(value);
    // Other REST replies have these keys too, with other things in them.
    if (value.type() == simdjson::ondemand::json_type::array) {
      if (key == "applications") ForEachItem(value, [&](JsonValue app) { ReadApp(app); });
      if (key == "nodes") ForEachItem(value, [&](JsonValue partition) { ReadNodes(partition); });
      if (key == "queues") ForEachItem(value, [&](JsonValue root) { ReadRoot(root); });
      if (key == "clusterInfo") ForEachItem(value, [&](JsonValue info) { ReadClusterInfo(info); });
    }
    if (key == "rmDiagnostics") WithField(value, "cache", [&](JsonValue cache) { ReadCache(cache); });
    if (key == "config" && is_whole_) config_ = std::string_view(simdjson::ondemand::object(value).raw_json());
    has_placement_rules_ |= key == "placementRules";
  }

  void Finish() {
    // A run may have dropped the partition on purpose.
    if (dump_.taken == 0s || (is_whole_ && !dump_.root)) {
      throw InputError({dump_.file, 1},
                       "is not a state dump: it has no timestamp, or no queues of the partition default. Fetch "
                       "/debug/fullstatedump, or up to 1.6 /ws/v1/fullstatedump");
    }
    if (!config_.empty()) {
      const YamlFile config(config_, dump_.file + " (its config)");
      dump_.config = std::make_shared<const QueueConfig>(
          ReadQueueConfig(YamlValue::Only(config, "the config").IgnoringCase(), pool_.types, Validation::kSkip));
    }
    // Before 1.9 the core is not told of a cordon, which only the shim's predicates enforce.
    for (DumpNode& node : dump_.nodes) {
      if (is_whole_ && dump_.cache && dump_.cache->cordoned_nodes.contains(node.name)) node.is_schedulable = false;
    }
    dump_.lists_foreign_pods = has_preemption_fields_ || !dump_.root;
    // A build from source has no version, so each release is also known by what it added.
    if (dump_.release.empty() && !has_quota_delay_)
      dump_.release = has_preemption_fields_ ? "1.7" : (has_placement_rules_ ? "1.6" : "1.5");
  }

  std::string_view Kept(JsonValue value) { return pool_.Text(TextOf(value)); }

  // The oracles subtract amounts from each other, which must not overflow.
  static std::int64_t AmountOf(JsonValue number) {
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max() / 4;
    return std::clamp<std::int64_t>(number.get_int64(), -kLargest, kLargest);
  }

  Resources Amounts(JsonValue map, bool keep_zeros = false) {
    Resources amounts;
    ForEachField(map, [&](std::string_view name, JsonValue number) {
      const std::int64_t amount = AmountOf(number);
      if ((amount != 0 || keep_zeros) && (is_whole_ || pool_.types.Find(name)))
        amounts.Set(pool_.types.Intern(name), amount);
    });
    return amounts;
  }

  NamedAmounts AmountsByName(JsonValue map) {
    NamedAmounts amounts;
    ForEachField(map, [&](std::string_view name, JsonValue number) {
      if (const std::int64_t amount = AmountOf(number); amount != 0) amounts.emplace_back(pool_.Text(name), amount);
    });
    return amounts;
  }

  void ReadClusterInfo(JsonValue info) {
    ForEachField(info, [&](std::string_view key, JsonValue value) {
      if (key == "startTime") dump_.scheduler_started = TimeOfNanoseconds(value);
      if (key != "rmBuildInformation") return;
      ForEachItem(value, [&](JsonValue build) {
        const Labels fields = LabelsOf(build);
        const std::vector<std::string_view> parts =
            Split(fields.contains("buildVersion") ? fields.at("buildVersion") : std::string_view(), '.');
        dump_.is_plugin = fields.contains("isPluginVersion") && fields.at("isPluginVersion") == "true";
        if (parts.size() > 2)
          dump_.release = fmt::format("{}.{}", parts[0].substr(parts[0].starts_with('v') ? 1 : 0), parts[1]);
      });
    });
  }

  // The log has the core's own messages too. The shim starts each of Kubernetes' with "failed plugin: 'NAME'" and a
  // newline. 1.5 passes them on as they are, and most of them speak of "node(s)".
  void ReadLog(JsonValue entry, DumpAllocation& ask) {
    WithField(entry, "message", [&](JsonValue value) {
      std::string message(TextOf(value));
      if (message.starts_with("failed plugin: ")) {
        message.erase(0, message.find('\n') + 1);
      } else if (message.find("node(s)") == std::string::npos) {
        return;
      }
      std::ranges::replace(message, '\n', ' ');
      ask.refusals.push_back(pool_.Text(message));
    });
  }

  DumpAllocation ReadAllocation(JsonValue object) {
    DumpAllocation read = {.size = pool_.Amounts({})};
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "allocationKey")
        read.uid = Kept(value);
      else if (key == "nodeId")
        read.node = Kept(value);
      else if (key == "requiredNodeId")
        read.required_node = Kept(value);
      else if (key == "taskGroupName")
        read.task_group = Kept(value);
      else if (key == "resource")
        read.size = pool_.Amounts(Amounts(value));
      else if (key == "requestTime" || key == "allocationTime")
        read.created = TimeOfNanoseconds(value);
      else if (key == "priority")
        read.priority = ParseNumber<std::int32_t>(TextOf(value)).value_or(0);
      else if (key == "placeholder")
        read.is_placeholder = value.get_bool();
      else if (key == "originator")
        read.is_originator = value.get_bool();
      else if (key == "preempted")
        read.is_marked = value.get_bool();
      else if (key == "triggeredPreemption")
        read.has_triggered = value.get_bool();
      else if (key == "triggeredScaleUp")
        read.has_signalled = value.get_bool();
      else if (key == "allocationLog")
        ForEachItem(value, [&](JsonValue entry) { ReadLog(entry, read); });
      else if (key == "allocationTags")
        ForEachField(value, [&](std::string_view tag, JsonValue text) {
          if (tag == "kubernetes.io/meta/podName") read.name = Kept(text);
          if (tag == "kubernetes.io/meta/namespace") read.name_space = Kept(text);
        });
    });
    return read;
  }

  TaskGroup ReadTaskGroup(JsonValue object) {
    TaskGroup group = {.min_member = 0};
    const auto count = [](JsonValue value) {
      return static_cast<int>(std::clamp<std::int64_t>(value.get_int64(), 0, std::numeric_limits<int>::max() / 4));
    };
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "taskGroupName")
        group.name = TextOf(value);
      else if (key == "minResource")
        group.size = Amounts(value);
      else if (key == "count")
        group.min_member += count(value);
      else if (key == "replaced" || key == "timedout")
        group.min_member -= count(value);
    });
    group.min_member = std::max(group.min_member, 0);
    return group;
  }

  void ReadApp(JsonValue object) {
    DumpApp app = {.used = pool_.Amounts({})};
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "applicationID")
        app.id = TextOf(value);
      else if (key == "queueName")
        app.queue = Lower(TextOf(value));
      else if (key == "applicationState")
        app.state = StateOf(TextOf(value));
      else if (key == "rejectedMessage")
        app.rejection = TextOf(value);
      else if (key == "user")
        app.submitter.user = TextOf(value);
      else if (key == "groups")
        ForEachItem(value, [&](JsonValue group) { app.submitter.groups.emplace_back(TextOf(group)); });
      else if (key == "usedResource")
        app.used = pool_.Amounts(Amounts(value));
      else if (key == "requests")
        ForEachItem(value, [&](JsonValue ask) { app.asks.push_back(ReadAllocation(ask)); });
      else if (key == "allocations")
        ForEachItem(value, [&](JsonValue allocation) { app.allocations.push_back(ReadAllocation(allocation)); });
      else if (key == "placeholderData")
        ForEachItem(value, [&](JsonValue group) { app.task_groups.push_back(ReadTaskGroup(group)); });
    });
    app.allocations.shrink_to_fit();
    dump_.apps.push_back(std::move(app));
  }

  static AppState StateOf(std::string_view name) {
    if (name == "Starting") return AppState::kRunning;
    return name == "Expired" ? AppState::kCompleted : kAppStates.Parse(name);
  }

  // It may have the cluster's name before it, in brackets.
  static bool IsDefault(std::string_view partition) {
    return partition.empty() || partition == "default" || partition.ends_with("]default");
  }

  // The shim puts nodes and applications in no other partition than the default one.
  void ReadNodes(JsonValue partition) {
    WithField(partition, "nodesInfo", [&](JsonValue nodes) {
      ForEachItem(nodes, [&](JsonValue node) { dump_.nodes.push_back(ReadCoreNode(node)); });
    });
  }

  DumpNode ReadCoreNode(JsonValue object) {
    DumpNode node;
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "nodeID")
        node.name = TextOf(value);
      else if (key == "schedulable")
        node.is_schedulable = value.get_bool();
      else if (key == "capacity")
        node.capacity = AmountsByName(value);
      else if (key == "allocated")
        node.allocated = Amounts(value);
      else if (key == "occupied")
        node.occupied = Amounts(value);
      else if (key == "available")
        node.available = AmountsByName(value);
      else if (key == "foreignAllocations")
        ForEachItem(value, [&](JsonValue pod) { node.foreign.push_back(ReadAllocation(pod)); });
      else if (key == "allocations")
        ForEachItem(value, [&](JsonValue pod) {
          WithField(pod, "allocationKey", [&](JsonValue uid) { node.allocations.push_back(Kept(uid)); });
        });
      // Older releases put the application and a bar before the key.
      else if (key == "reservations")
        ForEachItem(value,
                    [&](JsonValue uid) { node.reservations.push_back(pool_.Text(Split(TextOf(uid), '|').back())); });
    });
    return node;
  }

  void ReadRoot(JsonValue object) {
    bool is_ours = true;
    DumpQueue root = ReadQueue(object, is_ours, 0);
    if (is_ours) dump_.root = std::move(root);
  }

  DumpQueue ReadQueue(JsonValue object, bool& is_ours, int depth) {
    if (depth > kMaxYamlDepth) throw BadValue(fmt::format("its queues are more than {} levels deep", kMaxYamlDepth));
    DumpQueue queue;
    QueueQuota& quota = queue.spec.quota;
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "queuename")
        queue.totals.path = Lower(TextOf(value));
      else if (key == "partition")
        is_ours &= IsDefault(TextOf(value));
      else if (key == "isLeaf")
        queue.spec.parent = !value.get_bool();
      else if (key == "maxResource" && depth > 0)
        quota.max = Amounts(value, true);
      else if (key == "guaranteedResource")
        quota.guaranteed = Amounts(value, true);
      else if (key == "maxRunningApps")
        quota.max_applications = value.get_uint64();
      else if (key == "properties")
        ForEachField(value,
                     [&](std::string_view name, JsonValue text) { quota.properties.emplace(name, TextOf(text)); });
      else if (key == "allocatedResource")
        queue.totals.allocated = Amounts(value);
      else if (key == "pendingResource")
        queue.totals.pending = Amounts(value);
      else if (key == "preemptingResource")
        queue.totals.preempting = Amounts(value);
      else if (key == "children")
        ForEachItem(value, [&](JsonValue child) { queue.children.push_back(ReadQueue(child, is_ours, depth + 1)); });
      has_preemption_fields_ |= key == "preemptionEnabled";
      has_quota_delay_ |= key == "quotaPreemptionDelay";
    });
    queue.spec.name = Split(queue.totals.path, '.').back();
    return queue;
  }

  void ReadCache(JsonValue object) {
    ShimCacheDump& cache = dump_.cache.emplace();
    ForEachField(object, [&](std::string_view section, JsonValue map) {
      if (section == "statistics") return;
      ForEachField(map, [&](std::string_view name, JsonValue value) {
        if (section == "pods")
          cache.pods.push_back(is_whole_ ? KeepPod(ReadPod(value, pool_.types), dump_) : ReadPlace(value));
        if (section == "nodes") ReadCachedNode(name, value, cache);
        if (section == "schedulingState") ReadAssignment(value, cache);
        if (section != "priorityClasses") return;
        WithField(value, "annotations", [&](JsonValue annotations) {
          if (LabelsOf(annotations)["yunikorn.apache.org/allow-preemption"] == "false")
            cache.opted_out_classes.emplace(name);
        });
      });
    });
  }

  KubePod ReadPlace(JsonValue object) {
    KubePod pod;
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "uid") pod.uid = Kept(value);
      if (key == "nodeName") pod.node = Kept(value);
    });
    return pod;
  }

  static void ReadCachedNode(std::string_view name, JsonValue object, ShimCacheDump& cache) {
    ApiNode node = ReadNode(object);
    if (node.is_cordoned) cache.cordoned_nodes.emplace(name);
    cache.nodes.emplace(name, NodeSpec{.labels = std::move(node.labels), .taints = std::move(node.taints)});
  }

  void ReadAssignment(JsonValue object, ShimCacheDump& cache) {
    std::string_view uid;
    ShimCacheDump::Assignment assignment;
    ForEachField(object, [&](std::string_view key, JsonValue value) {
      if (key == "uid") uid = Kept(value);
      if (key == "assignedNode") assignment.node = Kept(value);
      if (key == "allVolumesBound") assignment.has_all_volumes = value.get_bool();
      if (key == "assumed") assignment.is_assumed = value.get_bool();
    });
    cache.assignments[uid] = assignment;
  }

  ClusterDump& dump_;
  Pool& pool_;
  bool is_whole_;
  std::string config_;
  bool has_placement_rules_ = false;
  bool has_preemption_fields_ = false;
  bool has_quota_delay_ = false;
};

}  // namespace

std::unique_ptr<ClusterDump> ParseClusterDump(std::string text, const std::string& file) {
  auto dump = std::make_unique<ClusterDump>();
  dump->file = file;
  StateDumpReader(*dump, StateDumpReader::Extent::kWhole).Read(std::move(text));
  return dump;
}

std::unique_ptr<ClusterDump> ParseBooksOfDump(std::string text, const ResourceTypes& types) {
  auto dump = std::make_unique<ClusterDump>();
  dump->file = "the scheduler's state dump";
  dump->pool.types = types;
  StateDumpReader(*dump, StateDumpReader::Extent::kBooks).Read(std::move(text));
  return dump;
}

}  // namespace ykchaos
