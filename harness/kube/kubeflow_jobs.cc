#include "harness/kube/kubeflow_jobs.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

// One entry of the replica specs.
struct Role {
  // In lower case, as in its pods' names.
  std::string name;
  PodTemplate pods;
  int replicas = 1;
  // A pod that is lost comes back under its own name.
  Controller controller = Controller::kStatefulSet;
  // It serves the others, and never ends by itself.
  bool serves = false;
};

// In the order of `names`.
std::vector<Role> ReadRoles(const Workload& job, std::string_view key, std::initializer_list<std::string_view> names,
                            ManifestContext& context) {
  const YamlValue specs = job.spec.Get(key);
  // The operators take a role's name in any case.
  std::map<std::string, YamlValue> by_name;
  for (const YamlValue& entry : specs.Entries()) {
    if (std::ranges::count(names, Lower(entry.key()), Lower) == 0)
      entry.Fail(UnknownName("replica type", entry.key(), names));
    if (!entry.IsNull()) by_name.emplace(Lower(entry.key()), entry);
  }
  std::vector<Role> roles;
  for (const std::string_view written : names) {
    const auto found = by_name.find(Lower(written));
    if (found == by_name.end()) continue;
    const YamlValue& spec = found->second;
    const std::string name = Lower(written);
    Role& role = roles.emplace_back(Role{name, ReadTemplate(spec.Get("template"), job.name + "-" + name, job, context),
                                         CountOr(spec, "replicas", job.kind == "MPIJob" && name == "worker" ? 0 : 1)});
    role.pods.pod.labels["training.kubeflow.org/job-name"] = job.name;
    role.pods.pod.labels["training.kubeflow.org/replica-type"] = name;
  }
  if (roles.empty()) specs.Fail(fmt::format("{} has no replicas", job.name));
  return roles;
}

void AddInitContainer(Role& role, Resources requests) {
  role.pods.pod.containers.push_back({.role = ApiContainer::Role::kInit, .requests = requests});
}

// The job is over when its first role has finished.
std::vector<WorkloadPart> PartsOf(const Workload& job, std::vector<Role> roles, ManifestContext& context) {
  const YamlValue policy = job.spec.Find("runPolicy").value_or(job.spec);
  std::vector<WorkloadPart> parts;
  if (policy.FlagOr("suspend", false)) return parts;
  context.RefuseEarlyDeadline(policy, job.name);
  if (const auto gang = policy.Find("schedulingPolicy"))
    context.Warn(*gang, "YuniKorn does not read a schedulingPolicy; give the templates its task-groups annotation");
  if (const auto elastic = job.spec.Find("elasticPolicy"))
    context.Warn(*elastic,
                 fmt::format("not modelled: the elasticPolicy of {}, which keeps its first workers", job.name));
  const std::string cleaning = policy.TextOr("cleanPodPolicy", job.spec.TextOr("cleanPodPolicy"));
  for (Role& role : roles) {
    Submit submit = Controlled(std::move(role.pods), role.replicas, role.controller, context);
    if (role.serves) submit.pod.duration.reset();
    if (!parts.empty() && (cleaning == "Running" || cleaning == "All")) submit.ends_with = parts[0].submit.pod.name;
    if (role.controller == Controller::kJob) {
      submit.job.replacement = PodReplacement::kFailed;
      submit.job.backoff_limit = CountOr(policy, "backoffLimit", submit.job.backoff_limit);
    }
    parts.push_back({std::move(submit)});
  }
  return parts;
}

}  // namespace

std::vector<WorkloadPart> ReadPyTorchJob(const Workload& job, ManifestContext& context) {
  std::vector<Role> roles = ReadRoles(job, "pytorchReplicaSpecs", {"Master", "Worker"}, context);
  // It waits until the master's name resolves.
  if (roles.size() == 2) AddInitContainer(roles[1], {{kVcore, 50}, {kMemory, 10 * kMebibyte}});
  return PartsOf(job, std::move(roles), context);
}

std::vector<WorkloadPart> ReadTfJob(const Workload& job, ManifestContext& context) {
  std::vector<Role> roles = ReadRoles(job, "tfReplicaSpecs", {"Chief", "Master", "Worker", "Evaluator", "PS"}, context);
  for (Role& role : roles) role.serves = role.name == "ps";
  return PartsOf(job, std::move(roles), context);
}

std::vector<WorkloadPart> ReadMpiJob(const Workload& job, bool is_of_mpi_operator, ManifestContext& context) {
  std::vector<Role> roles = ReadRoles(job, "mpiReplicaSpecs", {"Launcher", "Worker"}, context);
  if (roles[0].name != "launcher") job.spec.Get("mpiReplicaSpecs").Fail("an MPIJob needs a Launcher");
  roles[0].replicas = 1;
  if (is_of_mpi_operator) {
    roles[0].controller = Controller::kJob;
  } else {
    // It delivers kubectl.
    const ResourceType storage = job.spec.Placing([&] { return context.types.InternKubernetes("ephemeral-storage"); });
    AddInitContainer(roles[0], {{kVcore, 100}, {kMemory, 512 * kMebibyte}, {storage, 5 * kGibibyte}});
  }
  if (roles.size() == 2) roles[1].serves = true;
  std::vector<WorkloadPart> parts = PartsOf(job, std::move(roles), context);
  if (parts.size() == 2 && job.spec.TextOr("launcherCreationPolicy") == "WaitForWorkersReady")
    parts[0].submit.needs = {parts[1].submit.pod.name};
  return parts;
}

}  // namespace ykchaos
