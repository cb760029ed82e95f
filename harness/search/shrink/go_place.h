// Where in the Go code a binary crashed or raced. Crashes at different places have different causes.
#pragma once

#include <compare>
#include <string>

#include "harness/stage/recording.h"

namespace ykchaos {

struct GoPlace {
  auto operator<=>(const GoPlace&) const = default;

  // "objects.Queue.TryAllocate". A race has two, joined by " and ". Empty if the place is not known.
  std::string function;
  // "queue.go:123", for a crash.
  std::string line;
};

// Read from the stack that the run has noted. A hang has no place, since any goroutine may be the first to be stuck.
GoPlace PlaceOf(const Recording& recording, Rule rule);

}  // namespace ykchaos
