// What the breach of each rule means to a user of YuniKorn. It describes a failure that is no known defect.
#pragma once

#include <string_view>

#include "oracles/rules.h"
#include "reports/severity.h"

namespace ykchaos {

struct HarmOfRule {
  // The start of a bug's title.
  std::string_view symptom;
  std::string_view harm;
  Severity severity = Severity::kMajor;
};

// The texts are empty for a rule that has no row.
HarmOfRule HarmOf(Rule rule);

}  // namespace ykchaos
