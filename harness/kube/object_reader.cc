#include "harness/kube/object_reader.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/model/quantity.h"
#include "harness/kube/affinity_reader.h"
#include "harness/kube/either_syntax.h"

namespace ykchaos {
namespace either_syntax {
namespace {

template <typename Value>
void AddTexts(Value map, Labels& texts) {
  ForEachField(map, [&](std::string_view key, Value text) { texts.insert_or_assign(std::string(key), TextOf(text)); });
}

template <typename Value>
Labels TextsOf(Value map) {
  Labels texts;
  AddTexts(map, texts);
  return texts;
}

template <typename Value>
Resources QuantitiesOf(Value map, ResourceTypes& types) {
  Resources amounts;
  ForEachSetField(map, [&](std::string_view name, Value text) {
    const std::int64_t amount = ParseKubernetesQuantity(TextOf(text), name == "cpu" ? kVcore : kMemory);
    if (amount > 0 || name == "cpu" || types.Find(name)) amounts.Set(types.InternKubernetes(name), amount);
  });
  return amounts;
}

template <typename Value>
Duration SecondsOf(Value number) {
  // Kubernetes accepts centuries here. Adding that much to a time would overflow.
  constexpr std::int64_t kLongest = 720h / 1s;
  return 1s *
         std::clamp<std::int64_t>(IntegerOf(number, -kLongest, std::numeric_limits<std::int64_t>::max()), 0, kLongest);
}

template <typename Value>
Toleration TolerationOf(Value object) {
  Labels fields;
  ForEachSetField(object, [&](std::string_view key, Value text) {
    if (key != "tolerationSeconds") fields.emplace(key, TextOf(text));
  });
  Toleration toleration = {fields["key"]};
  const std::string& test = fields["operator"];
  if (!test.empty() && test != "Equal" && test != "Exists")
    throw BadValue(fmt::format("a toleration's operator is Equal or Exists, and not '{:.40}'", test));
  if (test != "Exists") toleration.value = fields["value"];
  if (!fields["effect"].empty()) toleration.effect = kTaintEffects.Parse(fields["effect"]);
  return toleration;
}

template <typename Value>
class PodReader {
 public:
  PodReader(ResourceTypes& types, ApiPod& pod) : types_(types), pod_(pod) {}

  void Read(Value object) {
    ForEachSetField(object, [&](std::string_view key, Value value) {
      if (key == "metadata") {
        ForEachSetField(value, [&](std::string_view inner, Value field) { ReadMetadata(inner, field); });
      } else if (key == "spec") {
        ForEachSetField(value, [&](std::string_view inner, Value field) { ReadSpec(inner, field); });
      } else if (key == "status") {
        ForEachSetField(value, [&](std::string_view inner, Value field) { ReadStatus(inner, field); });
      } else {
        ReadMetadata(key, value);
        ReadSpec(key, value);
      }
    });
  }

  void ReadContainers(Value list, ApiContainer::Role role) {
    ForEachItem(list, [&](Value container) { ReadContainer(container, role); });
  }

 private:
  using Role = ApiContainer::Role;

  void ReadMetadata(std::string_view key, Value value) {
    if (key == "uid") pod_.uid = TextOf(value);
    if (key == "name") pod_.name = TextOf(value);
    if (key == "generateName") pod_.generate_name = TextOf(value);
    if (key == "namespace") pod_.name_space = TextOf(value);
    if (key == "creationTimestamp") pod_.created = TextOf(value);
    if (key == "deletionTimestamp") pod_.is_terminating = true;
    if (key == "labels") AddTexts(value, pod_.labels);
    if (key == "annotations") AddTexts(value, pod_.annotations);
    if (key == "ownerReferences") AddFieldOfEach(value, "kind", pod_.owner_kinds);
  }

  void ReadSpec(std::string_view key, Value value) {
    using Priority = std::numeric_limits<std::int32_t>;
    if (key == "schedulerName") pod_.scheduler = TextOf(value);
    if (key == "priority")
      pod_.priority = static_cast<std::int32_t>(IntegerOf(value, Priority::min(), Priority::max()));
    if (key == "priorityClassName") pod_.priority_class = TextOf(value);
    if (key == "preemptionPolicy") pod_.may_preempt = TextOf(value) != "Never";
    if (key == "containers") ReadContainers(value, Role::kMain);
    if (key == "initContainers") ReadContainers(value, Role::kInit);
    if (key == "resources") ReadResources(value, pod_.own_requests, pod_.own_limits);
    if (key == "overhead") pod_.overhead = QuantitiesOf(value, types_);
    if (key == "runtimeClassName") pod_.runtime_class = TextOf(value);
    if (key == "restartPolicy") pod_.restart_policy = TextOf(value);
    if (key == "terminationGracePeriodSeconds") pod_.grace = SecondsOf(value);
    if (key == "activeDeadlineSeconds") pod_.deadline = SecondsOf(value);
    ReadPlacement(key, value);
  }

  void ReadPlacement(std::string_view key, Value value) {
    if (key == "nodeName") pod_.node = TextOf(value);
    if (key == "nodeSelector") AddTexts(value, pod_.selector);
    if (key == "tolerations") ForEachItem(value, [&](Value item) { pod_.tolerations.insert(TolerationOf(item)); });
    if (key == "schedulingGates") AddFieldOfEach(value, "name", pod_.gates);
    if (key == "hostNetwork") pod_.host_network = FlagOf(value);
    if (key == "volumes") ForEachItem(value, [&](Value volume) { ReadVolume(volume); });
    if (key == "affinity") ReadAffinity(value, pod_);
    if (key == "topologySpreadConstraints") ForEachItem(value, [&](Value spread) { AddSpread(spread, pod_); });
    if (key == "resourceClaims")
      ForEachItem(value, [&](Value claim) { pod_.constraints.push_back({"resourceClaims", LineOf(claim)}); });
  }

  static void AddFieldOfEach(Value list, std::string_view field, std::vector<std::string>& texts) {
    ForEachItem(list, [&](Value item) { IfSet(item, field, [&](Value text) { texts.emplace_back(TextOf(text)); }); });
  }

  void ReadVolume(Value volume) {
    ForEachSetField(volume, [&](std::string_view kind, Value source) {
      if (kind == "ephemeral") pod_.has_ephemeral_claim = true;
      if (kind == "persistentVolumeClaim")
        IfSet(source, "claimName", [&](Value name) { pod_.claims.emplace_back(TextOf(name)); });
    });
  }

  void ReadResources(Value resources, Resources& requests, Resources& limits) {
    ForEachSetField(resources, [&](std::string_view key, Value map) {
      if (key == "requests") requests = QuantitiesOf(map, types_);
      if (key == "limits") limits = QuantitiesOf(map, types_);
    });
  }

  void ReadContainer(Value object, Role role) {
    ApiContainer container = {.role = role};
    Resources limits;
    std::string arguments;
    std::vector<ApiPort> ports;
    ForEachSetField(object, [&](std::string_view key, Value value) {
      if (key == "name") container.name = TextOf(value);
      if (key == "resources") ReadResources(value, container.requests, limits);
      if (key == "restartPolicy" && role == Role::kInit && TextOf(value) == "Always") container.role = Role::kSidecar;
      if (key == "ports") ForEachItem(value, [&](Value port) { ports.push_back(PortOf(port)); });
      if (key != "command" && key != "args") return;
      std::string& words = key == "args" ? arguments : container.command;
      ForEachItem(value, [&](Value word) { words.append(TextOf(word)).push_back(' '); });
    });
    container.command += arguments;
    // The scheduler passes over the ports of an init container that ends.
    if (container.role != Role::kInit) pod_.ports.insert(pod_.ports.end(), ports.begin(), ports.end());
    for (const ResourceType type : limits.types()) {
      if (!container.requests.Has(type)) container.requests.Set(type, limits[type]);
    }
    pod_.containers.push_back(std::move(container));
  }

  static ApiPort PortOf(Value object) {
    constexpr int kHighest = 65535;
    ApiPort port;
    ForEachSetField(object, [&](std::string_view key, Value value) {
      if (key == "containerPort") port.container_port = static_cast<int>(IntegerOf(value, 0, kHighest));
      if (key == "hostPort") port.on_host.number = static_cast<int>(IntegerOf(value, 0, kHighest));
      if (key == "protocol") port.on_host.protocol = kPortProtocols.Parse(TextOf(value));
      if (key == "hostIP") port.on_host.address = TextOf(value);
    });
    if (port.on_host.address == "0.0.0.0") port.on_host.address.clear();
    return port;
  }

  void ReadStatus(std::string_view key, Value value) {
    if (key == "phase") {
      const PodState state = kPodStates.Find(Lower(TextOf(value))).value_or(PodState::kRunning);
      pod_.state = state == PodState::kUnborn ? PodState::kRunning : state;
    }
    if (key == "reason") pod_.reason = TextOf(value);
    if (key == "message") pod_.message = TextOf(value);
    if (key == "conditions") ForEachItem(value, [&](Value condition) { ReadCondition(condition); });
    if (key == "containerStatuses" || key == "initContainerStatuses")
      ForEachItem(value, [&](Value status) { ReadContainerStatus(status); });
  }

  void ReadCondition(Value object) {
    ApiCondition& condition = pod_.conditions.emplace_back();
    ForEachSetField(object, [&](std::string_view key, Value value) {
      if (key == "type") condition.type = TextOf(value);
      if (key == "status") condition.status = TextOf(value);
      if (key == "reason") condition.reason = TextOf(value);
      if (key == "message") condition.message = TextOf(value);
      if (key == "lastTransitionTime") condition.changed = TextOf(value);
    });
  }

  void ReadContainerStatus(Value object) {
    ApiContainerStatus& status = pod_.container_statuses.emplace_back();
    ForEachSetField(object, [&](std::string_view key, Value value) {
      if (key == "name") status.name = TextOf(value);
      if (key == "allocatedResources") status.allocated = QuantitiesOf(value, types_);
      if (key != "resources") return;
      status.in_effect.emplace();
      IfSet(value, "requests", [&](Value requests) { status.in_effect = QuantitiesOf(requests, types_); });
    });
  }

  ResourceTypes& types_;
  ApiPod& pod_;
};

void ReadNodeFields(JsonValue object, ApiNode& node) {
  ForEachSetField(object, [&](std::string_view key, JsonValue value) {
    if (key == "name") node.name = TextOf(value);
    if (key == "labels") AddTexts(value, node.labels);
    if (key == "taints") {
      ForEachItem(value, [&](JsonValue item) {
        Labels taint = TextsOf(item);
        if (taint["key"] == "node.kubernetes.io/unschedulable") {
          node.is_cordoned = true;
        } else {
          node.taints.insert({taint["key"], taint["value"], kTaintEffects.Parse(taint["effect"])});
        }
      });
    }
    if (key == "conditions") {
      ForEachItem(value, [&](JsonValue item) {
        Labels condition = TextsOf(item);
        if (condition["type"] == "Ready") node.is_ready = condition["status"] == "True";
      });
    }
  });
}

}  // namespace
}  // namespace either_syntax

ApiPod ReadPod(JsonValue object, ResourceTypes& types) {
  ApiPod pod;
  either_syntax::PodReader<JsonValue>(types, pod).Read(object);
  return pod;
}

ApiPod ReadPod(const YamlValue& object, ResourceTypes& types, ApiPod base) {
  either_syntax::PodReader<const YamlValue&>(types, base).Read(object);
  return base;
}

ApiNode ReadNode(JsonValue object) {
  ApiNode node;
  either_syntax::ReadNodeFields(object, node);
  return node;
}

Resources ReadQuantities(const YamlValue& map, ResourceTypes& types) { return either_syntax::QuantitiesOf(map, types); }

void AddContainers(const YamlValue& list, ResourceTypes& types, ApiPod& pod) {
  either_syntax::PodReader<const YamlValue&>(types, pod).ReadContainers(list, ApiContainer::Role::kMain);
}

void ReadPodList(std::string text, const std::string& file, ResourceTypes& types,
                 const std::function<void(const ApiPod&)>& take) {
  bool has_items = false;
  // What is neither goes to the JSON reader, which tells a web page or an error message from a broken file.
  const bool is_yaml =
      !Trim(text).starts_with('{') && (text.starts_with("items:") || text.find("\nitems:") != std::string::npos);
  if (is_yaml) {
    has_items = true;
    YamlValue::StreamItems(std::move(text), file,
                           [&](const YamlValue& item) { item.Placing([&] { take(ReadPod(item, types)); }); });
  } else {
    WalkJsonFile(std::move(text), file, "a pod list", [&](std::string_view key, JsonValue value) {
      if (key != "items") return;
      has_items = true;
      ForEachItem(value, [&](JsonValue item) { take(ReadPod(item, types)); });
    });
  }
  if (!has_items)
    throw InputError({file, 1}, "is not a pod list: it has no items. Write it with kubectl get pods -A -o json");
}

}  // namespace ykchaos
