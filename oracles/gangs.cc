// P6: a gang starts whole, is within its timeout, or has fallen back or failed; and it leaves no placeholder behind.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/service_settings.h"
#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

ServiceSettings SettingsAt(const Replay& replay) {
  return ServiceSettings::Of(replay.history().configs[replay.cluster().config]->settings);
}

Duration LongestTick(const Replay& replay) { return std::max<Duration>(SettingsAt(replay).scheduling_interval, 1s); }

// How late the scheduler may act on a deadline: one scheduling interval, and a second for its calls.
Duration SlackAt(const Replay& replay) { return LongestTick(replay) + 1s; }

class GangAtRest {
 public:
  GangAtRest(const Rest& rest, AppId app, const Gang& gang, Violations& found)
      : rest_(rest), roster_(rest.roster()), app_(app), gang_(gang), found_(found) {
    for (const TaskGroup& group : gang.groups) size_ += group.min_member;
    for (const PodId pod : rest.replay[app].pods) {
      if (!IsMember(roster_.Spec(pod))) continue;
      if (rest.cluster.pods[pod].Waits()) waiting_.push_back(pod);
      if (rest.cluster.pods[pod].node) started_.push_back(pod);
    }
    for (const PodId pod : PlaceholdersOf(rest, app))
      (rest.cluster.pods[pod].node ? placed_ : unplaced_).push_back(pod);
  }

  void Judge() {
    const bool was_whole = rest_.replay[app_].most_placeholders >= size_;
    if (!was_whole && !rest_.replay[app_].began_plain && gang_.style == GangStyle::kHard && !started_.empty() &&
        !waiting_.empty() && std::cmp_less(started_.size(), size_)) {
      Report(Rule::kGangStartedPartly, waiting_,
             fmt::format("is Hard, and started {} of its {} members without ever holding room for all; {} still wait",
                         started_.size(), size_, roster_.Names(waiting_)));
    }
    if (was_whole && unplaced_.empty() && ReportMemberBesidePlaceholder()) return;
    if (IsPastTimeout()) {
      const bool holds_members = started_.empty() && !waiting_.empty();
      Report(holds_members ? Rule::kGangOverdue : Rule::kPlaceholderLeftOver, placed_,
             fmt::format("is past its timeout of {}, and {} still take up room{}", FormatDuration(Timeout()),
                         roster_.Names(placed_), holds_members ? " while its members wait" : ""));
    }
    std::vector<PodId> unknown = unplaced_;
    std::erase_if(unknown,
                  [&](PodId pod) { return rest_.books.core_pods[pod].pending || rest_.replay[pod].chosen != kNever; });
    if (!unknown.empty()) {
      Report(Rule::kPlaceholderLeftOver, unknown,
             fmt::format("left {} Pending, with no ask and nobody to delete it", roster_.Names(unknown)));
    }
  }

 private:
  // The default is the one in YuniKorn's user guide. The model's is not used, so that a mistake there would show.
  Duration Timeout() const { return gang_.timeout.value_or(15min); }

  void Report(Rule rule, const std::vector<PodId>& pods, const std::string& predicate) {
    found_.push_back({rule, fmt::format("the gang {} {}", roster_.Name(app_), predicate), pods});
  }

  // The timeout is documented to run from the first placeholder that is placed.
  bool IsPastTimeout() const {
    const Duration recovery = 3 * LongestTick(rest_.replay) + 2s;
    return std::ranges::any_of(placed_, [&](PodId pod) {
      const Time placed = std::min(rest_.replay[pod].chosen, rest_.at);
      return rest_.at >
             std::max(placed, rest_.replay.scheduler_started() + recovery) + Timeout() + SlackAt(rest_.replay);
    });
  }

  bool ReportMemberBesidePlaceholder() {
    for (const PodId member : waiting_) {
      // A member whose bind failed is reported as pod-lost instead.
      if (rest_.replay[member].chosen != kNever) continue;
      for (const PodId placeholder : placed_) {
        const NodeId node = rest_.cluster.pods[placeholder].node;
        if (roster_.Spec(placeholder).task_group != roster_.Spec(member).task_group || !IsOpenTo(rest_, member, node) ||
            Usage::AsItIs(rest_.replay).BarrierOn(member, node)) {
          continue;
        }
        Report(Rule::kMemberWaitsBesidePlaceholder, {member, placeholder},
               fmt::format("had every placeholder placed, but {} waits while {} holds its room on {}",
                           roster_.Name(member), roster_.Name(placeholder), roster_.Name(node)));
        return true;
      }
    }
    return false;
  }

  const Rest& rest_;
  const Roster& roster_;
  AppId app_;
  const Gang& gang_;
  Violations& found_;
  int size_ = 0;
  // Members.
  std::vector<PodId> waiting_;
  std::vector<PodId> started_;
  // Placeholders.
  std::vector<PodId> placed_;
  std::vector<PodId> unplaced_;
};

}  // namespace

void CheckPlaceholderCreation(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  const std::optional<Gang>& gang = roster.Spec(event.pod).gang;
  // A create that the Kubernetes client repeats is no new decision, even if an earlier repeat has made the pod again.
  const bool is_repeat = replay[event.pod].called || roster.pods()[event.pod].predecessor;
  if (event.As<Call>() != Call::kCreate || !gang || is_repeat) return;

  const AppId app = roster.AppOf(event.pod);
  PodId oldest;
  PodId running;
  for (const PodId pod : replay[app].pods) {
    const ClusterPod& truth = replay.cluster().pods[pod];
    if (!truth.IsLive() || !IsMember(roster.Spec(pod))) continue;
    if (!oldest) oldest = pod;
    if (truth.node) running = pod;
  }
  if (running) {
    found.push_back({.rule = Rule::kStartedGangHeld,
                     .message = fmt::format("the gang {} has started ({} runs), and is given the new placeholder {}",
                                            roster.Name(app), roster.Name(running), roster.Name(event.pod)),
                     .pods = {event.pod, running},
                     .began = event.at});
  } else if (oldest && gang->timeout &&
             event.at > replay.cluster().pods[oldest].created + *gang->timeout + SlackAt(replay)) {
    found.push_back(
        {.rule = Rule::kPlaceholderAfterTimeout,
         .message = fmt::format("{} is created {:.1f}s after the gang {}, whose timeout is {}", roster.Name(event.pod),
                                Seconds(event.at - replay.cluster().pods[oldest].created), roster.Name(app),
                                FormatDuration(*gang->timeout)),
         .pods = {event.pod, oldest},
         .began = event.at});
  }
}

void CheckGangs(const Rest& rest, Violations& found) {
  if (SettingsAt(rest.replay).gangs_disabled) return;
  for (const AppId app : rest.roster().apps()) {
    const std::vector<PodId>& pods = rest.replay[app].pods;
    // The pods of one application may declare different gangs. A placeholder shows which one the shim used.
    const auto placeholder = std::ranges::find_if(pods, [&](PodId pod) { return rest.roster().Spec(pod).placeholder; });
    if (pods.empty()) continue;
    const std::optional<Gang>& gang = rest.roster().Spec(placeholder != pods.end() ? *placeholder : pods.front()).gang;
    if (gang) GangAtRest(rest, app, *gang, found).Judge();
  }
}

}  // namespace ykchaos
