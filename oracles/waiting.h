// Which waiting pods have a good reason to wait, whatever room there is.
#pragma once

#include <vector>

#include "oracles/checks.h"

namespace ykchaos {

bool WaitsForItsGang(const Rest& rest, PodId pod);
bool MayBeHeldByApplicationLimit(const Rest& rest, PodId pod);

// Whether the pod has a pending ask that has not triggered preemption, and is not held back by its gang, a user limit,
// `maxapplications` or a backoff. Only a lack of room, a queue's max or a reservation can excuse such a pod's wait.
bool IsFreeToRun(const Rest& rest, PodId pod);

// The node exists, is not cordoned, and suits the pod.
bool IsOpenTo(const Rest& rest, PodId pod, NodeId node);

// A gang's own pod, as opposed to its placeholder.
inline bool IsMember(const PodSpec& spec) { return !spec.placeholder && !spec.task_group.empty(); }

// The live placeholders of an application.
std::vector<PodId> PlaceholdersOf(const Rest& rest, AppId app);

}  // namespace ykchaos
