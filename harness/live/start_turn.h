// Starting a control plane costs a core for some seconds, and too many at once would stall the runs that are under way.
#pragma once

namespace ykchaos {

// One of as many turns as there are cores.
class StartTurn {
 public:
  // The processes that are forked after this call share the turns.
  static void Prepare();

  // Waits for the turn.
  StartTurn();
  StartTurn(const StartTurn&) = delete;
  ~StartTurn();
};

}  // namespace ykchaos
