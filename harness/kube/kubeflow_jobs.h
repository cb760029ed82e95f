// The pods that Kubeflow's training operator and MPI operator make. Neither knows YuniKorn, so a queue or a gang comes
// from the templates alone.
#pragma once

#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

std::vector<WorkloadPart> ReadPyTorchJob(const Workload& job, ManifestContext& context);
std::vector<WorkloadPart> ReadTfJob(const Workload& job, ManifestContext& context);
// The MPI operator serves kubeflow.org/v2beta1, and the training operator v1.
std::vector<WorkloadPart> ReadMpiJob(const Workload& job, bool is_of_mpi_operator, ManifestContext& context);

}  // namespace ykchaos
