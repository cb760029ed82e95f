// The kinds of object that a scheduler lists and watches.
#pragma once

#include <array>
#include <string_view>

namespace ykchaos {

struct ResourceKind {
  std::string_view api_version;
  std::string_view resource;
  std::string_view kind;
  bool is_namespaced = true;
  // A run has none of the other kinds, so their lists are empty, and a write is an unknown call.
  bool is_writable = false;
};

inline constexpr auto kResourceKinds = std::to_array<ResourceKind>({
    {"v1", "pods", "Pod", true, true},
    {"v1", "nodes", "Node", false, true},
    {"v1", "namespaces", "Namespace", false, true},
    {"scheduling.k8s.io/v1", "priorityclasses", "PriorityClass", false, true},
    {"v1", "configmaps", "ConfigMap", true, true},
    {"events.k8s.io/v1", "events", "Event", true, true},
    {"v1", "services", "Service"},
    {"v1", "replicationcontrollers", "ReplicationController"},
    {"v1", "persistentvolumes", "PersistentVolume", false},
    {"v1", "persistentvolumeclaims", "PersistentVolumeClaim"},
    {"apps/v1", "replicasets", "ReplicaSet"},
    {"apps/v1", "statefulsets", "StatefulSet"},
    {"policy/v1", "poddisruptionbudgets", "PodDisruptionBudget"},
    {"storage.k8s.io/v1", "storageclasses", "StorageClass", false},
    {"storage.k8s.io/v1", "csinodes", "CSINode", false},
    {"storage.k8s.io/v1", "csidrivers", "CSIDriver", false},
    {"storage.k8s.io/v1", "csistoragecapacities", "CSIStorageCapacity"},
    {"storage.k8s.io/v1", "volumeattachments", "VolumeAttachment", false},
    {"resource.k8s.io/v1", "resourceclaims", "ResourceClaim"},
    {"resource.k8s.io/v1", "resourceslices", "ResourceSlice", false},
    {"resource.k8s.io/v1", "deviceclasses", "DeviceClass", false},
});

inline constexpr const ResourceKind& kPodKind = kResourceKinds[0];
inline constexpr const ResourceKind& kNamespaceKind = kResourceKinds[2];
inline constexpr const ResourceKind& kPriorityClassKind = kResourceKinds[3];

}  // namespace ykchaos
