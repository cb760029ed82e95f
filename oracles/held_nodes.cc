// P5, as it happens: a node that is reserved for a DaemonSet pod, or for an ask that has had pods evicted, is held.
#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/waiting.h"

namespace ykchaos {

void CheckNodeIsNotHeld(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Replay& replay = moment.before;
  const Roster& roster = replay.roster();
  const PodSpec& spec = roster.Spec(event.pod);
  // DaemonSet pods share the reservation of their node, and a member takes only the room that its placeholder had.
  if (event.detail != 0 || spec.foreign || spec.daemon || IsMember(spec)) return;
  // A node that is removed loses its reservations, and not always with an event.
  if (replay[event.node].was_closed) return;
  for (const PodId holder : replay[event.node].reserved_by) {
    const bool is_promised = roster.Spec(holder).daemon || replay[holder].promised_node == event.node;
    if (holder == event.pod || !is_promised || replay[holder].booked || !replay.cluster().pods[holder].Waits())
      continue;
    found.push_back({.rule = Rule::kReservedNodeTaken,
                     .message = fmt::format("{} is placed on {}, which is reserved for {}", roster.Name(event.pod),
                                            roster.Name(event.node), roster.Name(holder)),
                     .pods = {event.pod, holder},
                     .nodes = {event.node},
                     .began = event.at});
    return;
  }
}

}  // namespace ykchaos
