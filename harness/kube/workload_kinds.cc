#include "harness/kube/workload_kinds.h"

#include <string>

#include <fmt/core.h>

#include "harness/kube/builtin_kinds.h"
#include "harness/kube/kubeflow_jobs.h"
#include "harness/kube/ray_cluster.h"
#include "harness/kube/scheduled_kinds.h"
#include "harness/kube/spark_application.h"

namespace ykchaos {
namespace {

std::string NameIn(const YamlValue& metadata) {
  std::string name =
      metadata.Get(metadata.Has("generateName") && !metadata.Has("name") ? "generateName" : "name").Name();
  if (name.size() > 1 && name.ends_with('-')) name.pop_back();
  return name;
}

// What has ended may be gone when it is applied again, and so is created anew. What lasts would be scaled or rolled
// out.
bool EndsByItself(const std::string& kind) {
  return kind == "Pod" || kind == "SparkApplication" || (kind.ends_with("Job") && kind != "CronJob");
}

}  // namespace

std::vector<WorkloadPart> ReadWorkload(const YamlValue& object, ManifestContext& context) {
  const std::string kind = object.TextOr("kind");
  const YamlValue metadata = object.Get("metadata");
  const Workload workload = {kind, NameIn(metadata), metadata, object.Get("spec")};
  const std::string identity =
      fmt::format("{} {}/{}", kind, metadata.TextOr("namespace", context.usual.submitter.name_space), workload.name);
  if (!EndsByItself(kind) && metadata.Has("name") && !context.lasting_workloads.insert(identity).second)
    RefuseAsNotModelled(PlaceOf(object), fmt::format("a second apply of the {}", identity));

  if (kind == "Pod") return ReadBarePod(workload, object, context);
  if (kind == "Job") return ReadJob(workload, context);
  if (kind == "CronJob") return ReadCronJob(workload, context);
  if (kind == "DaemonSet") return ReadDaemonSet(workload, context);
  if (kind == "SparkApplication") return ReadSparkApplication(workload, context);
  if (kind == "ScheduledSparkApplication") return ReadScheduledSparkApplication(workload, context);
  if (kind == "RayCluster") return ReadRayCluster(workload, context);
  if (kind == "RayJob") return ReadRayJob(workload, context);
  if (kind == "PyTorchJob") return ReadPyTorchJob(workload, context);
  if (kind == "TFJob") return ReadTfJob(workload, context);
  if (kind == "MPIJob") return ReadMpiJob(workload, object.TextOr("apiVersion").ends_with("/v2beta1"), context);
  return ReadReplicas(workload, context);
}

bool MakesPods(const YamlValue& object) {
  if (object.TextOr("kind") == "CustomResourceDefinition" || object.TextOr("kind") == "PodTemplate") return false;
  std::vector<YamlValue> parts = {object};
  while (!parts.empty()) {
    const YamlValue part = parts.back();
    parts.pop_back();
    if ((part.key() == "containers" && part.IsList()) || (part.key() == "driver" && part.IsMap())) return true;
    for (const YamlValue& child : part.Children()) parts.push_back(child);
  }
  return false;
}

}  // namespace ykchaos
