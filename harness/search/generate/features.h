// What one generated scenario may use. Few at a time find more than all at once, since features mask each other.
#pragma once

#include "harness/search/generate/choices.h"

namespace ykchaos {

struct Features {
  // Queues.
  bool nested = Percent(45);
  bool maxima = Percent(45);
  bool offsets = Percent(25);
  bool many_priority_fences = offsets && Percent(30);
  bool fences = Percent(20);
  bool sort_policies = Percent(15);
  bool limits = Percent(10);
  bool dynamic_queues = Percent(8);
  // Placement rules and ACLs.
  bool placement = Percent(8);
  bool quota_preemption = Percent(10);

  // Pods and nodes.
  bool scarce_memory = Percent(35);
  bool gpus = Percent(12);
  bool priorities = Percent(55);
  bool opt_outs = Percent(25);
  bool grace = Percent(15);
  bool durations = Percent(12);
  bool recreation = Percent(10);
  bool selectors = Percent(10);
  bool host_ports = Percent(7);
  bool node_affinity = Percent(5);
  bool pod_relations = Percent(8);
  bool gangs = Percent(15);
  bool foreign = Percent(14);
  bool daemons = Percent(12);
  // Pods that wait their turn and then compete for room, which shows in what order they are served.
  bool backlog = Percent(sort_policies ? 60 : 12);

  // Steps and faults.
  bool deletes = Percent(15);
  bool updates = Percent(10);
  bool resizes = Percent(7);
  bool pod_failures = Percent(5);
  bool lingering = Percent(5);
  bool node_edits = Percent(7);
  bool reloads = Percent(12) || quota_preemption;
  bool restarts = Percent(14);
  bool flaps = Percent(10);
  bool node_changes = Percent(10);
  bool call_faults = Percent(35);
  bool watch_faults = Percent(8);
  bool outages = Percent(5);
};

}  // namespace ykchaos
