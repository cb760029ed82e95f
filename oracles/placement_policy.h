// Where the placement rules and the ACLs send an application, as YuniKorn's user guide describes them. The simulated
// core has its own code for this, which follows YuniKorn's source instead.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/queue_config.h"

namespace ykchaos {

// Queues that the config does not list, and that the core may still have. It removes them some time after they are
// empty, and no rule can tell when.
struct LeftoverQueues {
  // Leaves that a placement rule made.
  std::set<std::string, std::less<>> made;
  // Queues that a reload left out. They drain, and take no new application.
  std::set<std::string, std::less<>> dropped;
};

struct Placements {
  // The queues that the application may rightly be put in. There is more than one only if leftover queues matter.
  std::vector<std::string> queues;
  // It may be that no rule matches.
  bool may_be_unmatched = true;
  // A rule comes to a name that no queue can have. The guide does not say what follows from that.
  bool has_illegal_name = false;
  // What each rule that was passed over had against the application.
  std::vector<std::string> objections;
};

// What the partition's rules do with an application that asks for `queue`.
Placements PlaceByPolicy(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter,
                         const LeftoverQueues& leftovers = {});

// Carries on with root.default, as YuniKorn does for a new application that no rule matches.
void FallBackToDefaultQueue(const PartitionConfig& partition, const Submitter& submitter,
                            const LeftoverQueues& leftovers, Placements& placements);

// The queues from the root down to `path`, as far as the config lists them.
std::vector<const QueueSpec*> QueuesToward(const PartitionConfig& partition, std::string_view path);

// The queue name that a placement rule derives from the name of a user or a namespace.
std::string QueueNameFor(std::string_view name);

// Why each placement rule passes over an application that asks for `queue`. Empty if one of them would take it.
std::string WhyNoRulePlacesIt(const PartitionConfig& partition, const std::string& queue, const Submitter& submitter);

}  // namespace ykchaos
