// Picks at random among what a scenario already has, for a mutation to aim at. Use it only inside Generate (choices.h).
#pragma once
#include <string>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/generate/choices.h"
#include "harness/search/generate/user_tree.h"

namespace ykchaos {

// The scenario must have a submit, and a node.
class ScenarioChoices {
 public:
  // With a `tree`, pods go in by its entrances.
  ScenarioChoices(Scenario& scenario, const UserTree* tree) : scenario_(scenario), tree_(tree) {}

  Submit& AnySubmit() const { return *OneOf(ActionsOf<Submit>(scenario_)); }
  std::string AnyNode() const { return OneOf(NodeNames(scenario_)); }
  std::string AnyPods() const;
  void SendToAnyQueue(PodSpec& pod) const;
  // A name that no submit, application or node group has.
  std::string NewName(const std::string& stem) const;

  // Mostly soon after a step, when its pods are on their way through the scheduler.
  Time AnyTime() const;
  FailPoint AnyCall() const;
  // Gives the step a time, or a call to wait for.
  void Schedule(Step& step) const;

 private:
  bool HasGang() const;

  Scenario& scenario_;
  const UserTree* tree_;
};

// Long enough for something else to happen meanwhile.
Duration AnyWhile();

}  // namespace ykchaos
