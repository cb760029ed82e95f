#include "harness/search/generate/kubernetes_features.h"

#include <algorithm>
#include <string>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/generate/choices.h"

namespace ykchaos {
namespace {

constexpr const char* kZoneLabel = "zone";
constexpr const char* kRoleLabel = "role";

// Groups of nodes take turns at the zones a and b.
void LabelZones(Scenario& scenario) {
  if (scenario.nodes.size() == 1 && scenario.nodes[0].node.name != "far" && Percent(60))
    scenario.nodes.push_back({{.name = "far", .capacity = scenario.nodes[0].node.capacity}});
  for (std::size_t i = 0; i < scenario.nodes.size(); ++i)
    scenario.nodes[i].node.labels.emplace(kZoneLabel, i % 2 == 0 ? "a" : "b");
}

// Mostly one of the last, since those come to a full cluster and have to preempt.
Submit& LateSubmit(Scenario& scenario) {
  const std::vector<Submit*> submits = ActionsOf<Submit>(scenario);
  return Percent(50) ? *submits.back() : *OneOf(submits);
}

}  // namespace

void AddHostPorts(Scenario& scenario) {
  const HostPort port = {8080};
  LateSubmit(scenario).pod.host_ports.insert(port);
  for (Submit* submit : ActionsOf<Submit>(scenario)) {
    if (Percent(35)) submit->pod.host_ports.insert(Percent(85) ? port : HostPort{8080, PortProtocol::kUdp});
  }
  // One pod that holds the port, among many that do not, makes the choice of victims matter.
  const Step& first = scenario.steps.front();
  const auto* filler = std::get_if<Submit>(&first.action);
  if (filler == nullptr || filler->pod.foreign || filler->pod.daemon || Percent(40)) return;
  const std::string name = ScenarioChoices(scenario, nullptr).NewName("holder");
  const PodSpec holder = {.name = name,
                          .app = name,
                          .queue = filler->pod.queue,
                          .submitter = filler->pod.submitter,
                          .request = filler->pod.request,
                          .host_ports = {port}};
  scenario.steps.insert(scenario.steps.begin(), {first.at, Submit{holder, Between(1, 2)}, first.after});
}

void AddNodeAffinity(Scenario& scenario) {
  LabelZones(scenario);
  PodSpec& pod = LateSubmit(scenario).pod;
  if (pod.IsCreatedOnNode() || pod.daemon) return;
  const std::string node = OneOf(NodeNames(scenario));
  pod.node_affinity = {
      LabelSelector::Parse(OneOf<std::string>({"zone=a", "zone=b", "zone in (b,c)", "zone!=a", "zone", "!spot",
                                               ".metadata.name!=" + node, ".metadata.name=" + node}))};
  if (Percent(20)) pod.node_affinity.push_back(LabelSelector::Parse("zone=b"));
}

void AddPodRelation(Scenario& scenario) {
  LabelZones(scenario);
  PodSpec& pod = LateSubmit(scenario).pod;
  if (pod.IsCreatedOnNode()) return;
  PodSpec& other = Percent(35) ? pod : OneOf(ActionsOf<Submit>(scenario))->pod;
  const std::string role = other.relations.labels.emplace(kRoleLabel, other.name).first->second;
  const PodTerm term = {{{{kRoleLabel, LabelOperator::kIn, {role}}}}, Percent(60) ? kHostnameLabel : kZoneLabel};
  WithOdds({{4, [&] { pod.relations.anti_affinity = {term}; }},
            {3, [&] { pod.relations.affinity = {term}; }},
            {3, [&] {
               if (Percent(70)) pod.relations.labels.emplace(kRoleLabel, role);
               pod.relations.spread = {{term.selector, term.topology_key, OneOf({1, 1, 2})}};
             }}});
}

EditNode AnyNodeEdit(const Scenario& scenario) {
  const NodeGroup& group = AnyOf(scenario.nodes);
  EditNode edit = {group.NodeName(Between(0, std::max(group.count, 1) - 1))};
  WithOdds({{5, [&] { edit.capacity.Set(kVcore, group.node.capacity[kVcore] * OneOf({1, 2, 3, 6, 8}) / 4); }},
            {2, [&] { edit.labels = Labels{{kZoneLabel, OneOf({"a", "b", "c"})}}; }},
            {3, [&] { edit.taints = Taints{Taint::Parse(Percent(70) ? "reserved" : "broken:NoExecute")}; }},
            {1, [&] { edit.taints = Taints(); }}});
  return edit;
}

ResizePods AnyResize(const ScenarioChoices& choose) {
  const PodSpec& pod = choose.AnySubmit().pod;
  ResizePods resize = {pod.name + (Percent(60) ? "-*" : "-0")};
  const ResourceType type = pod.request[kMemory] > 0 && Percent(20) ? kMemory : kVcore;
  resize.request.Set(type, std::max<std::int64_t>(pod.request[type] * OneOf({1, 1, 3, 4}) / 2, 1));
  return resize;
}

}  // namespace ykchaos
