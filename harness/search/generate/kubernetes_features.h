// Adds to a scenario the parts of Kubernetes that reach YuniKorn through its predicates, and the steps that change a
// pod or a node in place. Call these only inside Generate (choices.h), on a scenario that has a submit and a node.
#pragma once

#include "harness/scenario/scenario.h"
#include "harness/search/generate/scenario_choices.h"

namespace ykchaos {

void AddHostPorts(Scenario& scenario);
void AddNodeAffinity(Scenario& scenario);
// Pod affinity, anti-affinity or topology spread.
void AddPodRelation(Scenario& scenario);

// These give a step's action, which the caller gives a time.
EditNode AnyNodeEdit(const Scenario& scenario);
ResizePods AnyResize(const ScenarioChoices& choose);

}  // namespace ykchaos
