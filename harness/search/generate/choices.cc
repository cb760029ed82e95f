#include "harness/search/generate/choices.h"

#include <rapidcheck.h>

namespace ykchaos {

void Generate(std::uint64_t seed, const std::function<void()>& body) {
  const auto generator = rc::gen::exec([&] {
    body();
    return 0;
  });
  // RapidCheck's inRange uses only part of its range when the generator's size is below the nominal one.
  generator(rc::Random(seed), rc::kNominalSize).value();
}

void WithOdds(std::initializer_list<std::pair<int, SmallFunction<>>> options) {
  int total = 0;
  for (const auto& [odds, action] : options) total += odds;
  int ticket = Between(0, total - 1);
  for (const auto& [odds, action] : options) {
    ticket -= odds;
    if (ticket >= 0) continue;
    action();
    return;
  }
}

int Between(int least, int most) { return *rc::gen::inRange(least, most + 1); }

}  // namespace ykchaos
