#include "harness/yunikorn/core_events.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "core/base/json_fields.h"
#include "core/base/text.h"
#include "core/model/preemption.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

// The numbers of the scheduler interface's EventRecord.
constexpr int kRequestRecord = 1, kAppRecord = 2, kNodeRecord = 3, kQueueRecord = 4;
constexpr int kSet = 1, kAdd = 2, kRemove = 3;
constexpr int kAppAllocation = 200, kAppRequest = 201, kNodeAllocation = 303, kNodeReservation = 306,
              kQueueDynamic = 401, kQueueApp = 405;
// Details come in hundreds: 1xx is why an ask went, and 5xx why an allocation did.
constexpr int kAskRemovals = 1, kAllocationRemovals = 5;

std::optional<AppState> StateOf(int detail) {
  static const std::map<int, AppState> kStates = {
      {202, AppState::kRejected},  {204, AppState::kAccepted}, {206, AppState::kRunning}, {207, AppState::kCompleting},
      {208, AppState::kCompleted}, {209, AppState::kFailing},  {210, AppState::kFailed},  {211, AppState::kResuming}};
  const auto found = kStates.find(detail);
  return found == kStates.end() ? std::nullopt : std::optional(found->second);
}

int ChangeOf(const Json& record) { return record.value("eventChangeType", 0); }
int DetailOf(const Json& record) { return record.value("eventChangeDetail", 0); }

// The node that the asker held at its mark, or else its victim's.
NodeId NodeInView(std::span<const Event> events, std::size_t mark) {
  for (std::size_t i = mark; i-- > 0;) {
    if (events[i].pod == events[mark].asker() && events[i].kind == EventKind::kReserved) return events[i].node;
  }
  return events[mark].node;
}

// The node that the asker reserves in the cycle of its marks. An asker that holds that node already does not reserve it
// again, and neither does one whose node goes first, so a reservation that it makes later says nothing of the decision.
NodeId NodeOfDecision(std::span<const Event> events, std::size_t mark) {
  constexpr Duration kLongestCallback = 2s;
  const PodId asker = events[mark].asker();
  const NodeId in_view = NodeInView(events, mark);
  for (const Event& event : events.subspan(mark)) {
    if (event.at > events[mark].at + kLongestCallback) break;
    // Another ask's reservation is made in a later cycle.
    if (event.kind == EventKind::kReserved) return event.pod == asker ? event.node : in_view;
    if (event.kind == EventKind::kBooked && event.pod == asker) break;
    if (event.kind == EventKind::kNodeRemoved && event.node == in_view) break;
  }
  return in_view;
}

}  // namespace

std::vector<Event> CoreEventReader::ReadBatch(const Json& batch) {
  if (batch.value("LowestID", std::uint64_t{0}) > next_id_) {
    throw std::runtime_error(
        "the scheduler overwrote events before they were read; the scenario is too large for a real binary");
  }
  std::vector<Event> events;
  for (const Json& record : Field(batch, "EventRecords")) {
    ++next_id_;
    std::optional<Event> event = Translate(record);
    if (!event) continue;
    event->at = time_of_(record.value("timestampNano", std::int64_t{0}));
    if (event->kind == EventKind::kAppPlaced) apps_.Ensure(event->app) = {event->at};
    // A queue that was made for a rejected gang is not made for the next application.
    if (event->kind == EventKind::kAppEntered && event->As<AppState>() == AppState::kRejected) unused_queues_.clear();
    if (event->kind == EventKind::kAskAdded || event->kind == EventKind::kBooked)
      lacks_originator_ |= !apps_.Ensure(roster_.AppOf(event->pod)).has_originator;
    events.push_back(*event);
  }
  has_more_ = !Field(batch, "EventRecords").empty() && batch.value("HighestID", std::uint64_t{0}) >= next_id_;
  return events;
}

std::optional<Event> CoreEventReader::Translate(const Json& record) {
  const std::string reference = record.value("referenceID", "");
  const int type = record.value("type", 0);
  if (type == kRequestRecord) return TranslateMark(record);
  if (type == kAppRecord) return TranslateAppEvent(record, find_pod_(reference));
  if (type == kNodeRecord) return TranslateNodeEvent(record, find_pod_(reference));
  const AppId app = roster_.FindApp(reference);
  if (type != kQueueRecord || ChangeOf(record) != kAdd) return std::nullopt;
  const std::string queue = record.value("objectID", "");
  if (DetailOf(record) == kQueueDynamic) unused_queues_.insert(queue);
  if (DetailOf(record) != kQueueApp || !app) return std::nullopt;
  return Event{.kind = EventKind::kAppPlaced,
               .detail = Detail(unused_queues_.erase(queue) > 0),
               .app = app,
               .other = roster_.InternQueue(queue).value};
}

// "Preempted by KEY from application ID in QUEUE", or "Preempted by Quota change ...".
std::optional<Event> CoreEventReader::TranslateMark(const Json& record) {
  const std::string message = record.value("message", "");
  const PodId victim = find_pod_(record.value("objectID", ""));
  if (!message.starts_with("Preempted by ") || !victim) return std::nullopt;
  const PodId asker = find_pod_(std::string(Split(message, ' ')[2]));
  PreemptionKind kind = PreemptionKind::kQuota;
  if (asker) kind = roster_.Spec(asker).daemon ? PreemptionKind::kRequiredNode : PreemptionKind::kQueue;
  return Event{.kind = EventKind::kMarked,
               .detail = Detail(kind),
               .pod = victim,
               .node = asks_.Ensure(victim).node,
               .other = asker.value};
}

std::optional<Event> CoreEventReader::TranslateAppEvent(const Json& record, PodId pod) {
  const AppId app = roster_.FindApp(record.value("objectID", ""));
  const int change = ChangeOf(record);
  const int detail = DetailOf(record);
  if (!app) return std::nullopt;
  if (!pod) {
    const std::optional<AppState> state = change == kSet ? StateOf(detail) : std::nullopt;
    if (!state) return std::nullopt;
    return Event{.kind = EventKind::kAppEntered, .detail = Detail(*state), .app = app};
  }

  Ask& ask = asks_.Ensure(pod);
  if (change == kAdd && detail == kAppRequest) {
    ask.pending = true;
    return Event{.kind = EventKind::kAskAdded, .pod = pod};
  }
  if (change == kAdd && detail == kAppAllocation) {
    // A member that takes its placeholder's place has no event on the node.
    if (!ask.node) ask.node = apps_.Ensure(app).last_placeholder_node;
    if (!ask.node) return std::nullopt;
    return Event{
        .kind = EventKind::kBooked, .detail = Detail(!std::exchange(ask.pending, false)), .pod = pod, .node = ask.node};
  }
  if (change == kRemove && detail / 100 == kAllocationRemovals) {
    if (roster_.Spec(pod).placeholder) apps_.Ensure(app).last_placeholder_node = ask.node;
    return Event{.kind = EventKind::kUnbooked, .pod = pod, .node = ask.node};
  }
  if (change == kRemove && detail / 100 == kAskRemovals && std::exchange(ask.pending, false)) {
    return Event{.kind = EventKind::kAskRemoved, .pod = pod};
  }
  return std::nullopt;
}

std::optional<Event> CoreEventReader::TranslateNodeEvent(const Json& record, PodId pod) {
  const NodeId node = roster_.FindNode(record.value("objectID", ""));
  if (!pod || !node) return std::nullopt;
  if (DetailOf(record) == kNodeAllocation && ChangeOf(record) == kAdd) asks_.Ensure(pod).node = node;
  if (DetailOf(record) != kNodeReservation) return std::nullopt;
  return Event{
      .kind = ChangeOf(record) == kAdd ? EventKind::kReserved : EventKind::kUnreserved, .pod = pod, .node = node};
}

std::vector<Event> CoreEventReader::ReadOriginators(const Json& applications) {
  std::vector<Event> events;
  lacks_originator_ = false;
  for (const Json& app : applications) {
    for (const char* list : {"requests", "allocations"}) {
      for (const Json& ask : Field(app, list)) {
        const PodId pod = ask.value("originator", false) ? find_pod_(ask.value("allocationKey", "")) : PodId();
        const Time placed = pod ? apps_.Ensure(roster_.AppOf(pod)).placed : kNever;
        if (placed == kNever || std::exchange(asks_.Ensure(pod).reported_originator, true)) continue;
        apps_[roster_.AppOf(pod)].has_originator = true;
        events.push_back({.kind = EventKind::kOriginatorChosen, .pod = pod, .at = placed});
      }
    }
  }
  return events;
}

void PutInOrder(std::vector<Event>& events) {
  // Attempts of one ask are 15 s apart, and the scans of quota preemption 1 s.
  constexpr Duration kOneDecision = 500ms;
  // An originator is given the time of its application's placement, and must come first since it describes that.
  std::ranges::stable_sort(
      events, {}, [](const Event& event) { return std::pair(event.at, event.kind != EventKind::kOriginatorChosen); });
  std::vector<Event> ordered;
  std::vector<bool> moved(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& first = events[i];
    if (moved[i]) continue;
    ordered.push_back(first);
    if (first.kind != EventKind::kMarked) continue;
    for (std::size_t j = i + 1; j < events.size() && events[j].at < first.at + kOneDecision; ++j) {
      if (events[j].kind != EventKind::kMarked || events[j].other != first.other) continue;
      moved[j] = true;
      ordered.emplace_back(events[j]).at = first.at;
    }
    if (first.asker()) {
      ordered.push_back(
          {.kind = EventKind::kTriggered, .pod = first.asker(), .node = NodeOfDecision(events, i), .at = first.at});
    }
  }
  events = std::move(ordered);
}

}  // namespace ykchaos
