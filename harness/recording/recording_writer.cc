// Pods are referred to by their position in "pods", and everything else by name.
#include <nlohmann/json.hpp>

#include "harness/recording/recording_file.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_writer.h"
#include "reports/version_json.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

class RecordingWriter {
 public:
  explicit RecordingWriter(const Roster& roster) : roster_(roster) {}

  Json Pods() const {
    Json pods = Json::array();
    for (const PodEntry& pod : roster_.pods()) {
      const PodSpec& spec = pod.group->spec;
      if (pod.predecessor) {
        pods.push_back({{"replaces", pod.predecessor.value}});
      } else if (spec.placeholder) {
        pods.push_back({{"placeholderIn", spec.app}, {"group", spec.task_group}, {"owner", pod.owner.value}});
      } else {
        pods.push_back({{"submit", spec.name}});
      }
    }
    return pods;
  }

  Json Write(const Event& event) const {
    Json json = {{"at", event.at.count()}, {"kind", kEventKinds[event.kind]}};
    if (event.detail != 0) json["detail"] = event.detail;
    if (event.pod) json["pod"] = event.pod.value;
    SetNode(json, "node", event.node);
    if (event.app) json["app"] = roster_.Name(event.app);
    if (event.kind == EventKind::kAppPlaced) {
      json["queue"] = roster_.Name(event.queue());
    } else if (event.kind == EventKind::kPodResized) {
      json["request"] = Write(roster_.Request(event.pod, event.other));
    } else if (event.kind == EventKind::kNodeEdited) {
      const NodeSpec& spec = roster_.Spec(event.node, event.other);
      json.update({{"capacity", Write(spec.capacity)}, {"labels", spec.labels}, {"taints", Json::array()}});
      for (const Taint& taint : spec.taints) json["taints"].push_back(taint.Text());
    } else if (event.other != 0) {
      json["other"] = event.other;
    }
    return json;
  }

  Json Write(const std::vector<PostedEvent>& posted) const {
    Json list = Json::array();
    for (const PostedEvent& event : posted) {
      Json& json = list.emplace_back(Json{{"at", event.at.count()}, {"kind", kPostedKinds[event.kind]}});
      if (event.pod) json["pod"] = event.pod.value;
      SetNode(json, "node", event.node);
    }
    return list;
  }

  Json Write(const SchedulerBooks& books) const {
    Json json = {
        {"pods", Json::array()}, {"nodes", Json::object()}, {"apps", Json::object()}, {"queues", Json::object()}};
    for (const PodId pod : roster_.pods().ids())
      json["pods"].push_back(Write(books.shim_pods[pod], books.core_pods[pod]));
    for (const NodeId id : roster_.nodes().ids()) {
      const CoreNode& node = books.core_nodes[id];
      json["nodes"][roster_.Name(id)] = {
          {"inShim", books.shim_knows_node[id] != 0}, {"inCore", node.known},
          {"schedulable", node.schedulable},          {"capacity", Write(node.capacity)},
          {"allocated", Write(node.allocated)},       {"occupied", Write(node.occupied)},
          {"available", Write(node.available)},       {"allocations", Write(node.allocations)},
          {"foreign", Write(node.foreign)},           {"reservations", Write(node.reservations)}};
    }
    for (const CoreApp& app : books.apps) {
      json["apps"][roster_.Name(app.id)] = {
          {"queue", app.queue}, {"state", kAppStates[app.state]}, {"allocated", Write(app.allocated)}};
    }
    for (const CoreQueue& queue : books.queues) {
      json["queues"][queue.path] = {{"allocated", Write(queue.allocated)},
                                    {"pending", Write(queue.pending)},
                                    {"preempting", Write(queue.preempting)}};
    }
    if (books.usage) json["usage"] = Write(*books.usage);
    return json;
  }

 private:
  void SetNode(Json& json, const char* key, NodeId node) const {
    if (node) json[key] = roster_.Name(node);
  }

  Json Write(const ShimPod& shim, const CorePod& core) const {
    Json json = Json::object();
    for (const auto& [key, is_set] : {std::pair("cached", shim.cached),
                                      {"assumed", shim.assumed},
                                      {"pending", core.pending},
                                      {"triggered", core.triggered},
                                      {"marked", core.marked}}) {
      if (is_set) json[key] = true;
    }
    SetNode(json, "namedNode", shim.named_node);
    SetNode(json, "assignedNode", shim.assigned_node);
    SetNode(json, "allocatedOn", core.allocated_on);
    if (shim.task) json["task"] = kTaskStates[*shim.task];
    return json;
  }

  Json Write(const std::vector<TrackedUsage>& usage) const {
    Json list = Json::array();
    for (const TrackedUsage& line : usage)
      list.push_back(
          {{line.is_group ? "group" : "user", line.name}, {"queue", line.queue}, {"used", Write(line.used)}});
    return list;
  }

  Json Write(const Resources& amounts) const {
    Json json = Json::object();
    for (const ResourceType type : amounts.types()) json[roster_.types().Name(type)] = amounts[type];
    return json;
  }

  static Json Write(const std::vector<PodId>& pods) {
    Json json = Json::array();
    for (const PodId pod : pods) json.push_back(pod.value);
    return json;
  }

  const Roster& roster_;
};

std::string TextAsPlayed(Scenario scenario, std::uint64_t seed) {
  FixArrivals(scenario, seed);
  return ScenarioText(scenario);
}

}  // namespace

std::string RecordingToJson(const Scenario& scenario, const RunLabel& label, const Recording& recording) {
  const History& history = recording.history;
  const RecordingWriter writer(history.roster);
  Json json = {{"version", kRecordingVersion},
               {"scenario", TextAsPlayed(scenario, label.seed)},
               {"seed", label.seed},
               {"target", kTargets[label.target]},
               {"profile", kProfiles[label.build.profile]},
               {"fixes", label.build.fixes.Names()},
               {"ending", kEndings[recording.ending]},
               {"ended", recording.snapshot.at.count()},
               {"omissions", recording.omissions},
               {"doubt", recording.doubt},
               {"unseenLag", history.unseen_lag.count()},
               {"notes", history.notes},
               {"reloads", history.reloads},
               {"pods", writer.Pods()},
               {"events", Json::array()}};
  for (const Event& event : history.events) json["events"].push_back(writer.Write(event));
  if (history.posted) json["posted"] = writer.Write(*history.posted);
  if (recording.scheduler_version) json["scheduler"] = VersionToJson(*recording.scheduler_version);
  if (recording.snapshot.scheduler) json["books"] = writer.Write(*recording.snapshot.scheduler);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ykchaos
