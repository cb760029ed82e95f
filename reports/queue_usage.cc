#include "reports/queue_usage.h"

#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <utility>

#include "core/model/config_in_force.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

using Totals = std::vector<std::pair<Time, Resources>>;

struct QueueRecord {
  Totals truth = {{0s, {}}};
  Totals belief = {{0s, {}}};
  Totals guarantee;
  Totals max;
};

class UsageFold {
 public:
  explicit UsageFold(const History& history)
      : history_(history), roster_(history.roster), charged_(roster_.pods().size()), cluster_(roster_.nodes().size()) {
    for (const Event& event : history.events) Apply(event);
    PromisedQueues promised;
    ConfigInForce in_force;
    for (const Event& event : history.events) {
      const QueueConfig* config = event.kind == EventKind::kSchedulerStarted ? in_force.OnSchedulerStarted() : nullptr;
      if (event.kind == EventKind::kConfigWritten) config = in_force.OnWritten(*history.configs[event.other]);
      if (config == nullptr) continue;
      promised.Write(*config->DefaultPartition());
      for (auto& [path, record] : std::views::reverse(records)) {
        record.guarantee.emplace_back(event.at, promised.Leaf(path).guaranteed);
        record.max.emplace_back(event.at, promised.Leaf(path).max);
      }
    }
  }

  std::map<std::string, QueueRecord> records;

 private:
  // The leaf that each set of books has charged the pod to.
  struct Charges {
    QueueId truth;
    QueueId belief;
  };

  void Apply(const Event& event) {
    if (event.kind == EventKind::kPodResized) Resize(event);
    cluster_.Apply(event);
    if (event.kind == EventKind::kAppPlaced) leaf_of_.Ensure(event.app) = event.queue();
    if (event.kind == EventKind::kSchedulerStopped) {
      for (const PodId pod : charged_.ids()) Move(event.at, pod, charged_[pod].belief, {}, &QueueRecord::belief);
    }
    if (!event.pod || !leaf_of_.Contains(roster_.AppOf(event.pod)) || !cluster_.pods.Contains(event.pod)) return;
    const QueueId leaf = leaf_of_[roster_.AppOf(event.pod)];
    Charges& charges = charged_[event.pod];
    Move(event.at, event.pod, charges.truth, cluster_.pods[event.pod].HoldsRoom() ? leaf : QueueId(),
         &QueueRecord::truth);
    if (event.kind == EventKind::kBooked || event.kind == EventKind::kUnbooked) {
      Move(event.at, event.pod, charges.belief, event.kind == EventKind::kBooked ? leaf : QueueId(),
           &QueueRecord::belief);
    }
  }

  const Resources& SizeOf(PodId pod) const {
    return roster_.Request(pod, cluster_.pods.Contains(pod) ? cluster_.pods[pod].revision : 0);
  }

  void Resize(const Event& event) {
    const Resources growth = roster_.Request(event.pod, event.other) - SizeOf(event.pod);
    const Charges& charges = charged_[event.pod];
    if (charges.truth) Charge(event.at, charges.truth, growth, &QueueRecord::truth);
    if (charges.belief) Charge(event.at, charges.belief, growth, &QueueRecord::belief);
  }

  void Move(Time at, PodId pod, QueueId& from, QueueId to, Totals QueueRecord::* books) {
    if (from == to) return;
    if (from) Charge(at, from, Resources() - SizeOf(pod), books);
    if (to) Charge(at, to, SizeOf(pod), books);
    from = to;
  }

  // Changes that are too close in time to be drawn apart are merged into one.
  void Charge(Time at, QueueId leaf, const Resources& change, Totals QueueRecord::* books) {
    constexpr int kMostPoints = 2000;
    const Duration grain = history_.events.back().at / kMostPoints;
    for (std::string path = roster_.Name(leaf); path.find('.') != std::string::npos; path.resize(path.rfind('.'))) {
      Totals& totals = records[path].*books;
      if (at > totals.back().first + grain) totals.emplace_back(at, Resources(totals.back().second));
      totals.back().second += change;
    }
  }

  const History& history_;
  const Roster& roster_;
  IdVector<PodId, Charges> charged_;
  IdVector<AppId, QueueId> leaf_of_;
  ClusterState cluster_;
};

TypeSet TypesIn(const Totals& totals) {
  TypeSet types;
  for (const auto& [at, amounts] : totals) types = types | amounts.PositiveTypes();
  return types;
}

Series SeriesOf(const Totals& totals, ResourceType type, std::int64_t if_missing) {
  Series series;
  for (const auto& [at, amounts] : totals) {
    const std::int64_t value = amounts.Has(type) ? amounts[type] : if_missing;
    if (series.empty() || series.back().second != value) series.emplace_back(at, value);
  }
  return series;
}

}  // namespace

std::vector<QueueUsage> UsageOverTime(const History& history) {
  UsageFold fold(history);
  std::vector<QueueUsage> usages;
  for (const auto& [path, record] : fold.records) {
    TypeSet types = TypesIn(record.guarantee) | TypesIn(record.max);
    const TypeSet used = TypesIn(record.belief) | TypesIn(record.truth);
    if (types.empty()) types.Add(used.empty() ? kVcore : *used.begin());
    for (const ResourceType type : types) {
      usages.push_back({path, type, history.roster.types().KubernetesName(type), SeriesOf(record.truth, type, 0),
                        SeriesOf(record.belief, type, 0), SeriesOf(record.guarantee, type, kNoLimit),
                        SeriesOf(record.max, type, kNoLimit)});
    }
  }
  return usages;
}

}  // namespace ykchaos
