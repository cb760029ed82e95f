#include "harness/real/protobuf_schema.h"

#include <vector>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

// A message's name, and then NUMBER:NAME[:TYPE] for each field. The type is string unless given. As in Go, [] before
// it makes a list, and * a pointer.
constexpr std::string_view kSchema = R"(
Pod 1:metadata:ObjectMeta 2:spec:PodSpec 3:status:PodStatus;
ObjectMeta 1:name 2:generateName 3:namespace 5:uid 6:resourceVersion 7:generation:int 8:creationTimestamp:time
  9:deletionTimestamp:time 10:deletionGracePeriodSeconds:*int 11:labels:strings 12:annotations:strings
  13:ownerReferences:[]OwnerReference 14:finalizers:[]string 17:managedFields:skip;
OwnerReference 1:kind 3:name 4:uid 5:apiVersion 6:controller:*bool 7:blockOwnerDeletion:*bool;
PodSpec 2:containers:[]Container 3:restartPolicy 4:terminationGracePeriodSeconds:*int 6:dnsPolicy 7:nodeSelector:strings
  8:serviceAccountName 9:serviceAccount 10:nodeName 11:hostNetwork:bool 14:securityContext:*PodSecurityContext
  15:imagePullSecrets:[]LocalObjectReference 18:affinity:*Affinity 19:schedulerName 20:initContainers:[]Container
  21:automountServiceAccountToken:*bool 22:tolerations:[]Toleration 24:priorityClassName 25:priority:*int
  30:enableServiceLinks:*bool 31:preemptionPolicy 32:overhead:quantities
  33:topologySpreadConstraints:[]TopologySpreadConstraint 40:resources:*ResourceRequirements;
Container 1:name 2:image 3:command:[]string 4:args:[]string 6:ports:[]ContainerPort 8:resources:ResourceRequirements
  13:terminationMessagePath 14:imagePullPolicy 15:securityContext:*SecurityContext 20:terminationMessagePolicy
  24:restartPolicy;
ContainerPort 1:name 2:hostPort:int 3:containerPort:int 4:protocol 5:hostIP;
ResourceRequirements 1:limits:quantities 2:requests:quantities;
LocalObjectReference 1:name;
Toleration 1:key 2:operator 3:value 4:effect 5:tolerationSeconds:*int;
PodSecurityContext 2:runAsUser:*int 3:runAsNonRoot:*bool 5:fsGroup:*int 6:runAsGroup:*int 10:seccompProfile:*SeccompProfile;
SecurityContext 1:capabilities:*Capabilities 2:privileged:*bool 4:runAsUser:*int 5:runAsNonRoot:*bool
  6:readOnlyRootFilesystem:*bool 7:allowPrivilegeEscalation:*bool 8:runAsGroup:*int 11:seccompProfile:*SeccompProfile;
Capabilities 1:add:[]string 2:drop:[]string;
SeccompProfile 1:type 2:localhostProfile;
Affinity 1:nodeAffinity:*NodeAffinity 2:podAffinity:*PodAffinity 3:podAntiAffinity:*PodAffinity;
NodeAffinity 1:requiredDuringSchedulingIgnoredDuringExecution:*NodeSelector
  2:preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm;
NodeSelector 1:nodeSelectorTerms:[]NodeSelectorTerm;
NodeSelectorTerm 1:matchExpressions:[]Requirement 2:matchFields:[]Requirement;
Requirement 1:key 2:operator 3:values:[]string;
PreferredSchedulingTerm 1:weight:int 2:preference:NodeSelectorTerm;
PodAffinity 1:requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
  2:preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm;
PodAffinityTerm 1:labelSelector:*LabelSelector 2:namespaces:[]string 3:topologyKey 4:namespaceSelector:*LabelSelector;
WeightedPodAffinityTerm 1:weight:int 2:podAffinityTerm:PodAffinityTerm;
LabelSelector 1:matchLabels:strings 2:matchExpressions:[]Requirement;
TopologySpreadConstraint 1:maxSkew:int 2:topologyKey 3:whenUnsatisfiable 4:labelSelector:*LabelSelector 5:minDomains:*int
  6:nodeAffinityPolicy 7:nodeTaintsPolicy;
PodStatus 1:phase 2:conditions:[]PodCondition 3:message 4:reason 7:startTime:time 9:qosClass 11:nominatedNodeName
  17:observedGeneration:int;
PodCondition 1:type 2:status 3:lastProbeTime:time 4:lastTransitionTime:time 5:reason 6:message 7:observedGeneration:int;
Binding 1:metadata:ObjectMeta 2:target:ObjectReference;
ObjectReference 1:kind 2:namespace 3:name 4:uid 5:apiVersion 6:resourceVersion 7:fieldPath;
DeleteOptions 1:gracePeriodSeconds:*int 2:preconditions:*Preconditions 4:propagationPolicy;
Preconditions 1:uid 2:resourceVersion;
Event 1:metadata:ObjectMeta 2:eventTime:microtime 3:series:*EventSeries 4:reportingController 5:reportingInstance 6:action
  7:reason 8:regarding:ObjectReference 9:related:*ObjectReference 10:note 11:type 12:deprecatedSource:skip;
EventSeries 1:count:int 2:lastObservedTime:microtime
)";

ProtobufField ParseField(const std::vector<std::string_view>& parts) {
  ProtobufField field = {parts[1], parts.size() > 2 ? parts[2] : "string"};
  field.repeated = field.type.starts_with("[]");
  field.is_pointer = field.type.starts_with('*');
  field.type.remove_prefix(field.type.find_first_not_of("[]*"));
  return field;
}

std::map<std::string_view, ProtobufMessage> ParseSchema() {
  std::map<std::string_view, ProtobufMessage> messages;
  for (const std::string_view message : Split(kSchema, ';')) {
    const std::vector<std::string_view> words = Split(Trim(message), ' ');
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (word.empty()) continue;
      const std::vector<std::string_view> parts = Split(Trim(word), ':');
      const std::uint32_t number = ParseNumber<std::uint32_t>(parts[0]).value_or(0);
      YKCHAOS_CHECK(number > 0 && parts.size() > 1);
      messages[words[0]][number] = ParseField(parts);
    }
  }
  return messages;
}

}  // namespace

const ProtobufMessage* FindProtobufMessage(std::string_view name) {
  static const std::map<std::string_view, ProtobufMessage> kMessages = ParseSchema();
  const auto found = kMessages.find(name);
  return found == kMessages.end() ? nullptr : &found->second;
}

}  // namespace ykchaos
