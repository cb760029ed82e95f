// P3, at rest: what the REST API reports for each user and group is the sum of their allocations.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"

namespace ykchaos {
namespace {

// The groups that the limits of each queue name, in order. These decide which group an application counts against.
std::map<std::string, std::vector<std::string>> LimitedGroupsIn(const QueueConfig& config) {
  std::map<std::string, std::vector<std::string>> groups;
  ForEachQueue(config.DefaultPartition()->root, [&](const QueueSpec& queue, const std::string& path) {
    for (const Limit& limit : queue.limits) {
      for (const std::string& group : limit.groups) groups[path].push_back(group);
    }
  });
  return groups;
}

// An application keeps the group that it was first counted against, so after such a reload the config does not tell.
bool ReloadChangedGroups(const History& history) {
  return history.configs.size() > 1 && std::ranges::any_of(history.configs, [&](const auto& config) {
           return LimitedGroupsIn(*config) != LimitedGroupsIn(*history.configs.front());
         });
}

class UsageAuditor {
 public:
  explicit UsageAuditor(const Rest& rest)
      : rest_(rest),
        groups_are_known_(!ReloadChangedGroups(rest.replay.history()) && rest.replay.config().group_resolver.empty()) {
    for (const CoreApp& app : rest.books.apps) Count(app);
  }

  void Compare(const std::vector<TrackedUsage>& report, Violations& found) {
    for (const TrackedUsage& line : report) {
      lines_[{line.is_group, line.name, line.queue}].reported = line.used;
      if (const std::size_t dot = line.queue.rfind('.'); dot != std::string::npos)
        lines_[{line.is_group, line.name, std::string_view(line.queue).substr(0, dot)}].reported_below += line.used;
    }
    // One wrong line makes those above it wrong too, so only the lowest of each user or group is told.
    std::set<std::pair<bool, std::string_view>> told;
    for (const auto& [whose, line] : std::views::reverse(lines_)) {
      const auto& [is_group, name, queue] = whose;
      const std::string flaw = FlawOf(line, is_group);
      if (flaw.empty() || !told.emplace(is_group, name).second) continue;
      const Resources& reported = line.reported;
      found.push_back({.rule = Rule::kUsageMismatch,
                       .message = fmt::format("the REST API reports that {} {} uses {} in {}, {}",
                                              is_group ? "group" : "user", name, rest_.Describe(reported), queue, flaw),
                       .queues = {std::string(queue)}});
    }
  }

 private:
  struct Line {
    Resources reported;
    // The sum of what is reported for the queue's children.
    Resources reported_below;
    Resources allocated;
  };

  void Count(const CoreApp& app) {
    const std::vector<PodId>& pods = rest_.replay[app.id].pods;
    Resources allocated;
    for (const PodId pod : pods) {
      if (rest_.books.core_pods[pod].allocated_on) allocated += rest_.roster().Request(pod);
    }
    if (allocated.IsZero() || rest_.replay[app.id].leaf == nullptr) return;
    const Submitter& submitter = rest_.replay.SubmitterOf(pods.front());
    // YuniKorn takes it for granted that all pods of an application have one owner.
    owners_are_known_ &=
        std::ranges::all_of(pods, [&](PodId pod) { return rest_.roster().Spec(pod).submitter == submitter; });
    const PodId booked = *std::ranges::find_if(
        pods, [&](PodId pod) { return static_cast<bool>(rest_.books.core_pods[pod].allocated_on); });
    const std::string& group = *groups_.insert(LimitedGroupOf(rest_.replay, booked)).first;
    for (const PromisedQueue& queue : PathOf{*rest_.replay[app.id].leaf}) {
      lines_[{false, submitter.user, queue.path}].allocated += allocated;
      if (!group.empty()) lines_[{true, group, queue.path}].allocated += allocated;
    }
  }

  // Empty if the line is sound.
  std::string FlawOf(const Line& line, bool is_group) const {
    if (!line.reported.NegativeTypes().empty()) return "which is less than nothing";
    if (!(line.reported - line.reported_below).NegativeTypes().empty())
      return fmt::format("but {} in the queues below it", rest_.Describe(line.reported_below));
    if (!owners_are_known_ || (is_group && !groups_are_known_) || line.reported.SameAmounts(line.allocated)) return "";
    return fmt::format("but the allocations add up to {}", rest_.Describe(line.allocated));
  }

  const Rest& rest_;
  bool groups_are_known_;
  bool owners_are_known_ = true;
  std::set<std::string> groups_;
  // By whether it is a group's, by name, and by queue.
  std::map<std::tuple<bool, std::string_view, std::string_view>, Line> lines_;
};

}  // namespace

void CheckTrackedUsage(const Rest& rest, Violations& found) {
  if (rest.books.usage) UsageAuditor(rest).Compare(*rest.books.usage, found);
}

}  // namespace ykchaos
