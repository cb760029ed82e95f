// The file may have been edited or cut short, so every id and every enum in it is checked before an oracle sees it.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/json_syntax.h"
#include "core/model/preemption.h"
#include "harness/recording/recording_file.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "reports/version_json.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

void Require(bool holds, std::string_view what) {
  if (!holds) throw BadValue(fmt::format("it has a bad {}", what));
}

template <typename Names>
auto Named(const Json& json, const Names& names) {
  return names.Parse(json.get<std::string>());
}

// What an event of one kind must have.
struct Shape {
  bool pod = false;
  bool node = false;
  bool app = false;
  std::size_t details = 1;
};

Shape ShapeOf(EventKind kind) {
  using enum EventKind;
  switch (kind) {
    case kPodBound:
    case kReserved:
    case kUnreserved:
    case kTriggered:
      return {.pod = true, .node = true};
    case kBooked:
      return {.pod = true, .node = true, .details = 2};
    case kMarked:
      return {.pod = true, .details = kPreemptionKinds.names.size()};
    case kPodFailed:
      return {.pod = true, .details = kFailReasons.names.size()};
    case kAttemptFailed:
      return {.pod = true, .details = kAttemptFailures.names.size()};
    case kCallStarted:
    case kCallSucceeded:
    case kCallFailed:
      return {.pod = true, .details = kCalls.names.size()};
    case kNodeDelivered:
      return {.node = true, .details = 2};
    case kNodeEdited:
    case kNodeAdded:
    case kNodeRemoved:
    case kNodeCordoned:
    case kNodeUncordoned:
      return {.node = true};
    case kAppPlaced:
    case kAppEntered:
      return {.app = true, .details = kAppStates.names.size()};
    case kSchedulerBroke:
      return {.details = Detail(Breakdown::kDataRace) + 1U};
    case kConfigWritten:
    case kConfigApplied:
    case kFaultFired:
    case kOutageBegan:
    case kOutageEnded:
    case kSchedulerStopped:
    case kSchedulerStarted:
      return {};
    default:
      return {.pod = true};
  }
}

class RecordingReader {
 public:
  explicit RecordingReader(const Scenario& scenario)
      : scenario_(scenario), history_{scenario.MakeRoster()}, roster_(history_.roster) {}

  Recording Read(const Json& json) {
    history_.notes = json.at("notes");
    history_.unseen_lag = Duration(json.at("unseenLag"));
    history_.configs = {scenario_.queues};
    history_.reloads = json.at("reloads").get<std::vector<std::size_t>>();
    for (const std::size_t step : history_.reloads) {
      Require(step < scenario_.steps.size() && std::holds_alternative<Reload>(scenario_.steps[step].action), "reload");
      history_.configs.push_back(std::get<Reload>(scenario_.steps[step].action).queues);
    }
    for (const Json& pod : json.at("pods")) MintPod(pod);

    const Ending ending = Named(json.at("ending"), kEndings);
    Snapshot snapshot = {Time(json.at("ended")), ending == Ending::kAtRest, ClusterState(roster_.nodes().size())};
    snapshot.cluster.pods = IdVector<PodId, ClusterPod>(roster_.pods().size());
    for (const Json& event : json.at("events")) snapshot.cluster.Apply(history_.events.emplace_back(ReadEvent(event)));
    Require(!history_.events.empty() && history_.events[0].kind == EventKind::kConfigWritten, "first event");
    if (json.contains("posted")) history_.posted = ReadPosted(json["posted"]);
    if (json.contains("books")) snapshot.scheduler = ReadBooks(json["books"]);
    return {std::move(history_), std::move(snapshot), ending, json.at("omissions"), json.at("doubt"), {},
            VersionIn(json)};
  }

 private:
  void MintPod(const Json& json) {
    if (json.contains("replaces")) {
      roster_.MintSuccessor(Pod(json["replaces"]));
      return;
    }
    if (json.contains("placeholderIn")) {
      const std::string app = json["placeholderIn"];
      const PodId owner = json.contains("owner") ? Pod(json["owner"]) : PodId();
      Require(static_cast<bool>(roster_.MintPlaceholder(app, json.at("group"), owner)), "pod");
      return;
    }
    for (const Submit* submit : ActionsOf<Submit>(scenario_)) {
      if (submit->pod.name != json.value("submit", "")) continue;
      roster_.MintPod(roster_.GroupFor(submit->pod));
      return;
    }
    Require(false, "pod");
  }

  PodId Pod(const Json& json) const {
    Require(json.get<std::size_t>() < roster_.pods().size(), "pod number");
    return PodId(json.get<std::size_t>());
  }

  std::vector<PodId> Pods(const Json& json) const {
    std::vector<PodId> pods;
    for (const Json& pod : json) pods.push_back(Pod(pod));
    return pods;
  }

  NodeId Node(const Json& owner, const char* key) const {
    const NodeId node = roster_.FindNode(owner.value(key, ""));
    Require(node || !owner.contains(key), "node name");
    return node;
  }

  Resources Amounts(const Json& json) const {
    Resources amounts;
    for (const auto& [name, amount] : json.items()) {
      const std::optional<ResourceType> type = roster_.types().Find(name);
      Require(type.has_value(), "resource type");
      amounts.Set(type.value_or(0), amount);
    }
    return amounts;
  }

  Event ReadEvent(const Json& json) {
    Event event = {.kind = Named(json.at("kind"), kEventKinds),
                   .detail = json.value("detail", std::uint8_t{0}),
                   .pod = json.contains("pod") ? Pod(json["pod"]) : PodId(),
                   .node = Node(json, "node"),
                   .app = roster_.FindApp(json.value("app", "")),
                   .other = json.value("other", std::uint32_t{0}),
                   .at = Time(json.at("at"))};
    const Shape shape = ShapeOf(event.kind);
    Require((event.pod || !shape.pod) && (event.node || !shape.node) && (event.app || !shape.app) &&
                event.detail < shape.details,
            "event");
    if (event.kind == EventKind::kAppPlaced)
      event.other = roster_.InternQueue(json.at("queue").get<std::string>()).value;
    if (event.kind == EventKind::kPodResized) event.other = roster_.AddRevision(event.pod, Amounts(json.at("request")));
    if (event.kind == EventKind::kNodeEdited) {
      NodeSpec spec = {roster_.Spec(event.node).name, Amounts(json.at("capacity")), json.at("labels")};
      for (const Json& taint : json.at("taints")) spec.taints.insert(Taint::Parse(taint.get<std::string>()));
      event.other = roster_.AddRevision(std::move(spec));
    }
    if (event.kind == EventKind::kConfigWritten) Require(event.other < history_.configs.size(), "config number");
    if (event.kind == EventKind::kMarked && event.asker()) Pod(event.other);
    if (event.kind == EventKind::kFaultFired || event.kind == EventKind::kSchedulerBroke) {
      Require(event.other < history_.notes.size(), "note number");
    }
    return event;
  }

  std::vector<PostedEvent> ReadPosted(const Json& list) const {
    std::vector<PostedEvent> posted;
    for (const Json& json : list) {
      const Posted kind = Named(json.at("kind"), kPostedKinds);
      posted.push_back(
          {kind, IsAboutNode(kind) ? PodId() : Pod(json.at("pod")), Node(json, "node"), Time(json.at("at"))});
    }
    return posted;
  }

  std::vector<TrackedUsage> ReadUsage(const Json& list) const {
    std::vector<TrackedUsage> usage;
    for (const Json& line : list) {
      const bool is_group = line.contains("group");
      usage.push_back({is_group, line.at(is_group ? "group" : "user"), line.at("queue"), Amounts(line.at("used"))});
    }
    return usage;
  }

  SchedulerBooks ReadBooks(const Json& json) const {
    SchedulerBooks books(roster_.pods().size(), roster_.nodes().size());
    for (const PodId id : roster_.pods().ids()) {
      const Json& pod = json.at("pods").at(id.value);
      books.shim_pods[id] = {pod.value("cached", false), pod.value("assumed", false), Node(pod, "namedNode"),
                             Node(pod, "assignedNode")};
      if (pod.contains("task")) books.shim_pods[id].task = Named(pod["task"], kTaskStates);
      books.core_pods[id] = {pod.value("pending", false), pod.value("triggered", false), Node(pod, "allocatedOn"),
                             pod.value("marked", false)};
    }
    for (const NodeId id : roster_.nodes().ids()) {
      const Json& node = json.at("nodes").at(roster_.Name(id));
      books.shim_knows_node[id] = node.at("inShim") ? 1 : 0;
      books.core_nodes[id] = {node.at("inCore"),
                              node.at("schedulable"),
                              Amounts(node.at("capacity")),
                              Amounts(node.at("allocated")),
                              Amounts(node.at("occupied")),
                              Amounts(node.at("available")),
                              Pods(node.at("allocations")),
                              Pods(node.at("foreign")),
                              Pods(node.at("reservations"))};
    }
    for (const auto& [name, app] : json.at("apps").items()) {
      Require(static_cast<bool>(roster_.FindApp(name)), "application name");
      books.apps.push_back(
          {roster_.FindApp(name), app.at("queue"), Named(app.at("state"), kAppStates), Amounts(app.at("allocated"))});
    }
    std::ranges::sort(books.apps, {}, &CoreApp::id);
    for (const auto& [path, queue] : json.at("queues").items()) {
      books.queues.push_back(
          {path, Amounts(queue.at("allocated")), Amounts(queue.at("pending")), Amounts(queue.at("preempting"))});
    }
    if (json.contains("usage")) books.usage = ReadUsage(json["usage"]);
    return books;
  }

  const Scenario& scenario_;
  History history_;
  Roster& roster_;
};

}  // namespace

StoredRun RecordingFromJson(const std::string& text, const std::string& file) {
  RequireJsonObject(text, file, "a recording");
  try {
    const Json json = Json::parse(text);
    if (const int version = json.at("version"); version > kRecordingVersion) {
      throw InputError({file}, NewerFormat("recording", version, kRecordingVersion));
    }
    Scenario scenario = ParseScenario(json.at("scenario"), file + " (its scenario)", RefuseFile);
    RunLabel label = {json.at("seed"), Named(json.at("target"), kTargets), {Named(json.at("profile"), kProfiles)}};
    for (const Json& fix : json.at("fixes")) label.build.fixes.Add(Named(fix, kFixes));
    Recording recording = RecordingReader(scenario).Read(json);
    return {std::move(scenario), label, std::move(recording),
            std::filesystem::path(file).replace_filename("scenario.yaml")};
  } catch (const Json::exception& error) {
    throw InputError({file}, fmt::format("is not a whole recording: {:.300}", error.what()));
  } catch (const BadValue& error) {
    throw InputError({file}, fmt::format("is not a sound recording: {}", error.what()));
  }
}

}  // namespace ykchaos
