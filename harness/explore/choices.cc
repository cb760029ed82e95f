#include "harness/explore/choices.h"

#include <rapidcheck.h>

namespace ykchaos {

void Generate(std::uint64_t seed, const std::function<void()>& body) {
  const auto generator = rc::gen::exec([&] {
    body();
    return 0;
  });
  // Below the nominal size inRange narrows its range.
  generator(rc::Random(seed), rc::kNominalSize).value();
}

int Between(int least, int most) { return *rc::gen::inRange(least, most + 1); }

}  // namespace ykchaos
