// What a search with a user's own queues shows of their guarantees.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"

namespace ykchaos {

enum class Harm : std::uint8_t { kDenied, kLost };
inline constexpr auto kHarms = NameEnum<Harm>("harm", "denied", "lost");

struct Harmed {
  auto operator<=>(const Harmed&) const = default;

  std::string queue;
  Harm harm{};
};

// With the rule that shows each.
std::map<Harmed, Rule> HarmsIn(const Recording& recording);

// Nothing but pods coming: no fault, and no other step.
bool IsUndisturbed(const Scenario& scenario);

// The plainest scenario that does each harm. What it holds does not depend on the order in which they are added.
class Exposure {
 public:
  void Add(const Harmed& harmed, const Scenario& scenario);
  const std::map<Harmed, Scenario>& examples() const { return examples_; }

  // Only the first queues by name are kept.
  static constexpr std::size_t kMost = 60;

 private:
  std::map<Harmed, Scenario> examples_;
};

}  // namespace ykchaos
