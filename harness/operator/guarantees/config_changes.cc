#include "harness/operator/guarantees/config_changes.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/model/config_validation.h"
#include "core/model/quantity.h"
#include "harness/scenario/scenario_edits.h"

namespace ykchaos {
namespace {

using Edit = std::function<void(PartitionConfig&)>;

Edit InQueue(const std::string& wanted, const std::function<void(QueueSpec&)>& edit) {
  return [=](PartitionConfig& partition) {
    ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& path) {
      if (path == wanted) edit(queue);
    });
  };
}

Edit InQuota(const Setting& setting, const std::function<void(QueueQuota&)>& edit) {
  return InQueue(setting.queue, [edit, in_template = setting.in_template](QueueSpec& queue) {
    edit(in_template ? queue.child_template : queue.quota);
  });
}

// A child's amounts must fit its parent's, so a mistake such as a missing unit is corrected in every queue at once.
Edit InEveryAmount(const std::function<void(Resources&)>& edit) {
  return [=](PartitionConfig& partition) {
    ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string&) {
      for (QueueQuota* quota : {&queue.quota, &queue.child_template}) {
        edit(quota->guaranteed);
        edit(quota->max);
      }
      for (Limit& limit : queue.limits) edit(limit.max);
    });
  };
}

ConfigChange UndoingAmount(const QueueMap& map, const Setting& setting) {
  using Kind = Setting::Kind;
  const ResourceType type = map.types().Find(setting.key).value_or(kVcore);
  if (setting.kind == Kind::kMisspeltType) {
    const ResourceType meant = map.Meant(type).value_or(kVcore);
    return {fmt::format("replace {} with {} everywhere", setting.key, map.types().Name(meant)),
            InEveryAmount([=](Resources& amounts) {
              if (amounts.Has(type))
                amounts.Set(meant,
                            std::min<std::int64_t>(amounts[type], INT64_MAX / kCpu) * (meant == kVcore ? kCpu : 1));
              amounts.Erase(type);
            })};
  }
  if (setting.kind == Kind::kTypeLeftOut) {
    // A guarantee of 0 for a type that every pod requests would keep that queue from ever preempting.
    const std::int64_t least = type == kVcore || type == kMemory || type == kPods ? UnitOf(type) : 0;
    return {fmt::format("add {}: {} to the guarantee {} {}", setting.key, FormatQuantity(least, type),
                        setting.in_template ? "in the childtemplate of" : "of", setting.queue),
            InQuota(setting, [=](QueueQuota& quota) { quota.guaranteed.Set(type, least); })};
  }
  const bool is_tiny = setting.kind == Kind::kTinyGuarantee || setting.kind == Kind::kTinyMax;
  if (is_tiny && type == kMemory && setting.text.find("memory: 0 ") == std::string::npos) {
    return {"write the unit M after each amount of memory that has none", InEveryAmount([](Resources& amounts) {
              if (amounts.Has(kMemory) && amounts[kMemory] < kLeastPodMemory)
                amounts.Set(kMemory, amounts[kMemory] * 1'000'000);
            })};
  }
  const bool is_max = setting.kind == Kind::kMax || setting.kind == Kind::kTinyMax;
  return {"remove " + setting.text,
          InQuota(setting, [=](QueueQuota& quota) { (is_max ? quota.max : quota.guaranteed).Erase(type); })};
}

}  // namespace

ConfigChange Undoing(const QueueMap& map, const Setting& setting) {
  using Kind = Setting::Kind;
  const std::string removal = "remove " + setting.text;
  const std::string key = setting.key;
  switch (setting.kind) {
    case Kind::kPreemptionOff:
      return {removal, [](PartitionConfig& partition) { partition.preemption_enabled = true; }};
    case Kind::kProperty:
      return {removal, InQuota(setting, [key](QueueQuota& quota) { quota.properties.erase(key); })};
    case Kind::kMaxApplications:
      return {removal, InQuota(setting, [](QueueQuota& quota) { quota.max_applications = 0; })};
    case Kind::kLimit:
      return {removal, InQueue(setting.queue, [line = setting.line, place = std::stoul(key)](QueueSpec& queue) {
                if (place < queue.limits.size() && queue.limits[place].line == line)
                  queue.limits.erase(queue.limits.begin() + static_cast<std::ptrdiff_t>(place));
              })};
    case Kind::kAcl:
      return {fmt::format("give {} a submitacl that names its users, or '*' for everybody", setting.queue),
              InQueue(setting.queue, [](QueueSpec& queue) { queue.submit_acl = "*"; }), true};
    case Kind::kPlacementRules:
      return {fmt::format("put a provided rule{} first among the placementrules, and name the queue in the pods",
                          key.empty() ? "" : " with create: true"),
              [create = !key.empty()](PartitionConfig& partition) {
                partition.placement_rules.insert(partition.placement_rules.begin(),
                                                 {.name = "provided", .create = create});
              },
              true};
    case Kind::kName:
      return {fmt::format("rename {0}, for example to {0}-main", setting.queue),
              InQueue(setting.queue, [](QueueSpec& queue) { queue.name += "-main"; }), true};
    default:
      return UndoingAmount(map, setting);
  }
}

ConfigChange CappingAtGuarantee(const std::string& queue) {
  return {fmt::format("give {} a max equal to its guarantee", queue),
          InQueue(queue, [](QueueSpec& spec) { spec.quota.max.LowerTo(spec.quota.guaranteed); })};
}

std::unique_ptr<QueueMap> Changed(const QueueMap& map, const std::vector<ConfigChange>& changes) {
  std::shared_ptr<const QueueConfig> config = map.config();
  EditPartition(config, [&](PartitionConfig& partition) {
    for (const ConfigChange& change : changes) change.edit(partition);
  });
  if (!IsValidQueueConfig(*config, map.types())) return nullptr;
  const bool moves_pods = std::ranges::any_of(changes, &ConfigChange::moves_pods);
  return std::make_unique<QueueMap>(config, map.types(),
                                    moves_pods ? FindEntrances(config, map.types()) : map.entrances());
}

}  // namespace ykchaos
