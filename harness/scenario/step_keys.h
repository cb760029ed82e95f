// The table of steps, and the table of each step's keys. A pod's fields are the keys of `submit`.
#pragma once

#include <string_view>
#include <vector>

#include "harness/scenario/keys.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

struct StepKind {
  std::string_view name;
  // The action with every key at its default.
  StepAction usual;
  std::string_view description;
};

// `apply` is not among them, because the reader turns it into submits.
const std::vector<StepKind>& StepKinds();
const StepKind& KindOfStep(const StepAction& action);

// The keys point into the argument, so they last only as long as it does. Change a field through them only if the
// argument is yours to change. `addNodes` and `reload` have no keys here: they are read and written by hand.
Keys KeysOf(const StepAction& action);
Keys KeysOf(const Submit& submit);
// A submit and its gang both have these keys.
Keys KeysOf(const PodRelations& relations);

// What the keys `cpu`, `memory` and `resources` of a `resize` or an `editNode` hold. Null for any other step.
Resources* AmountsOf(StepAction& action);
inline const Resources* AmountsOf(const StepAction& action) { return AmountsOf(const_cast<StepAction&>(action)); }
// The same keys, in the same order, with their defaults.
inline Keys UsualKeysOf(const StepAction& action) { return KeysOf(KindOfStep(action).usual); }

}  // namespace ykchaos
