// After a change here, `ci/build schema` brings schema/scenario.schema.json up to date.
#include "harness/scenario/step_keys.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <variant>

namespace ykchaos {

const std::vector<StepKind>& StepKinds() {
  static const std::vector<StepKind> kKinds = {
      {"submit", Submit{}, "Pods are created"},
      {"delete", ChangePods{ChangePods::How::kDelete}, "Pods are deleted"},
      {"update", ChangePods{ChangePods::How::kUpdate}, "An annotation changes"},
      {"finish", ChangePods{ChangePods::How::kFinish}, "Pods succeed"},
      {"fail", ChangePods{ChangePods::How::kFail}, "The containers of pods fail"},
      {"resize", ResizePods{}, "Pods are resized in place"},
      {"linger", Linger{}, "Pods get a finalizer, and so stay for a while when they are deleted"},
      {"editNode", EditNode{}, "A node's capacity, labels or taints change"},
      {"flap", Flap{}, "The Node is deleted and created again while its pods run"},
      {"cordon", ChangeNode{ChangeNode::How::kCordon}, "The node takes no more pods"},
      {"uncordon", ChangeNode{ChangeNode::How::kUncordon}, "The node takes pods again"},
      {"drain", ChangeNode{ChangeNode::How::kDrain}, "The node is cordoned, and its pods are deleted"},
      {"addNodes", AddNodes{}, "A group of nodes joins the cluster"},
      {"removeNode", ChangeNode{ChangeNode::How::kRemove}, "The Node and its machine go for good"},
      {"reload", Reload{}, "The queue config is replaced"},
      {"restart", Restart{}, "The scheduler is killed and started again"},
      {"outage", Outage{}, "The scheduler loses the API server"},
  };
  return kKinds;
}

namespace {

constexpr field::ByHand kQuantity = {R"({"$ref": "#/definitions/quantity"})"};
constexpr field::ByHand kOtherAmounts = {R"({"$ref": "#/definitions/resources"})"};

// Each row is: name, type and field, description, and then presence and shrinking where they are not the usual ones.
// The writer puts the keys in the order of the rows.

Keys Describe(Submit& submit) {
  using namespace field;
  constexpr int kMaxPriority = std::numeric_limits<std::int32_t>::max();
  PodSpec& pod = submit.pod;
  Submitter& by = pod.submitter;
  // clang-format off
  Keys keys = {
      {"name",        Name{&pod.name},            "Pods are NAME-0, NAME-1, ...", Key::kRequired},
      {"app",         Name{&pod.app},             "By default the name", Key::kOptional, Key::kSpecial},
      {"queue",       Text{&pod.queue},           "", Key::kOptional, Key::kSpecial},
      {"user",        Name{&by.user},             "", Key::kOptional, Key::kSpecial},
      {"groups",      Texts{&by.groups}},
      {"namespace",   Name{&by.name_space},       "", Key::kOptional, Key::kSpecial},
      {"parentQueue", Name{&by.parent_queue},     "The parent of a queue that a placement rule creates",
                                                  Key::kOptional, Key::kSpecial},
      {"namespaceQuota", ByHand{R"({"$ref": "#/definitions/namespaceQuota"})"}},
      {"count",       Integer{&submit.count, 0, kMaxPods}, "", Key::kOptional, Key::kSpecial},
      {"running",     NodeList{&submit.running},  "The node that each pod already runs on",
                                                  Key::kOptional, Key::kWeigh},
      {"completions", Integer{&submit.completions, 0, kMaxPods},
                                                  "Further pods replace those that succeed, up to this many in all",
                                                  Key::kOptional, Key::kWeigh},
      {"ordered",     Flag{&submit.ordered},      "Each pod is created once the one before runs",
                                                  Key::kOptional, Key::kWeigh},
      {"driver",      Name{&submit.driver},       "These pods come once that submit runs, and go with it",
                                                  Key::kOptional, Key::kWeigh},
      {"needs",       Texts{&submit.needs},       "These pods come once all pods of those submits run"},
      {"endsWith",    Name{&submit.ends_with},    "These pods are deleted once that submit has finished"},
      {"series",      Name{&submit.series},       "The submits of one series do not overlap"},
      {"replaces",    Flag{&submit.replaces},     "It ends the one before it in its series, and does not wait"},
      {"startWithin", OptionalSpan{&submit.start_within}, "How long it waits for the one before it in its series"},
      {"cpu",         kQuantity},
      {"memory",      kQuantity},
      {"resources",   kOtherAmounts},
      {"priority",    Integer{&pod.priority, -kMaxPriority, kMaxPriority}},
      {"preemptible", Flag{&pod.preemptible},     "false puts the pod last among victims"},
      {"preempts",    Flag{&pod.may_preempt},     "false is preemptionPolicy: Never"},
      {"foreign",     Flag{&pod.foreign},         "Placed by another scheduler", Key::kOptional, Key::kWeigh},
      {"daemon",      Flag{&pod.daemon},          "Owned by a DaemonSet"},
      {"static",      Flag{&pod.is_static},       "Owned by its node"},
      {"node",        NodeName{&pod.node},        "One node, by name"},
      {"bound",       Flag{&pod.bound},           "Created on that node, as with a preset nodeName"},
      {"selector",    LabelMap{&pod.selector}},
      {"tolerations", TolerationList{&pod.tolerations}, "KEY[=VALUE][:EFFECT]"},
      {"nodeAffinity", NodeTerms{&pod.node_affinity}, "Selectors, of which a node must match one"},
      {"hostPorts",   PortList{&pod.host_ports},  "[ADDRESS:]PORT[/PROTOCOL]"},
      {"duration",    OptionalSpan{&pod.duration}, "It succeeds after running this long"},
      {"grace",       Span{&pod.grace},           "The time it takes to stop"},
      {"recreate",    Flag{&pod.recreate},        "Created again when it is deleted"},
      {"controller",  ByHand{R"({"$ref": "#/definitions/controller"})"},
                                                  "What creates it again. All but StatefulSet give it a new name."},
      {"job",         ByHand{R"({"$ref": "#/definitions/job"})"}},
      {"gang",        ByHand{R"({"$ref": "#/definitions/gang"})"}},
  };
  // clang-format on
  std::ranges::copy(KeysOf(pod.relations), std::back_inserter(keys));
  return keys;
}

Key NodeKey(std::string& node) { return {"node", field::NodeName{&node}, "", Key::kRequired}; }
Key DownKey(Duration& down) { return {"down", field::Span{&down}, "For how long", Key::kWritten}; }
Key PodsKey(std::string& pods) { return {"pods", field::PodGlob{&pods}, "A glob", Key::kRequired}; }

Keys Describe(ChangePods& change) { return {PodsKey(change.pods)}; }
Keys Describe(ResizePods& resize) { return {PodsKey(resize.pods), {"cpu", kQuantity}, {"memory", kQuantity}}; }
Keys Describe(Linger& linger) {
  return {PodsKey(linger.pods), {"for", field::Span{&linger.wait}, "How much longer they stay", Key::kRequired}};
}
Keys Describe(EditNode& edit) {
  return {NodeKey(edit.node),
          {"cpu", kQuantity},
          {"memory", kQuantity},
          {"resources", kOtherAmounts},
          {"labels", field::OptionalLabelMap{&edit.labels}, "All its labels from now on"},
          {"taints", field::OptionalTaints{&edit.taints}, "All its taints from now on"}};
}
Keys Describe(ChangeNode& change) { return {NodeKey(change.node)}; }
Keys Describe(Flap& flap) { return {NodeKey(flap.node), DownKey(flap.down)}; }
Keys Describe(Restart& restart) { return {DownKey(restart.down)}; }
Keys Describe(Outage& outage) { return {DownKey(outage.down)}; }
Keys Describe(AddNodes& /*added*/) { return {}; }
Keys Describe(Reload& /*reload*/) { return {}; }

// Steps that share a struct differ in its `how`.
int HowOf(const StepAction& action) {
  if (const auto* change = std::get_if<ChangePods>(&action)) return static_cast<int>(change->how);
  if (const auto* change = std::get_if<ChangeNode>(&action)) return static_cast<int>(change->how);
  return 0;
}

}  // namespace

const StepKind& KindOfStep(const StepAction& action) {
  const auto found = std::ranges::find_if(StepKinds(), [&](const StepKind& kind) {
    return kind.usual.index() == action.index() && HowOf(kind.usual) == HowOf(action);
  });
  // A step that lacks its row throws here.
  return StepKinds().at(found - StepKinds().begin());
}

Keys KeysOf(const StepAction& action) {
  return std::visit([](auto& any) { return Describe(any); }, const_cast<StepAction&>(action));
}

Keys KeysOf(const Submit& submit) { return Describe(const_cast<Submit&>(submit)); }

Keys KeysOf(const PodRelations& relations) {
  auto& fields = const_cast<PodRelations&>(relations);
  return {{"labels", field::LabelMap{&fields.labels}, "For the selectors of affinity and spread"},
          {"podAffinity", field::PodTerms{&fields.affinity}, "Pods that it must be near"},
          {"podAntiAffinity", field::PodTerms{&fields.anti_affinity}, "Pods that it must not be near"},
          {"topologySpread", field::SpreadList{&fields.spread}, "Constraints with DoNotSchedule"}};
}

Resources* AmountsOf(StepAction& action) {
  if (auto* resize = std::get_if<ResizePods>(&action)) return &resize->request;
  auto* edit = std::get_if<EditNode>(&action);
  return edit == nullptr ? nullptr : &edit->capacity;
}

}  // namespace ykchaos
