#include "oracles/rules.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {

static_assert(std::ranges::none_of(kRuleTable, [](const RuleInfo& rule) { return OracleNameOf(rule.id).empty(); }),
              "every rule belongs to an oracle of kOracleTable");

std::string LabelOf(Rule rule) {
  return fmt::format("{} ({}: {})", kRules[rule], InfoOf(rule).oracle, OracleNameOf(rule));
}

}  // namespace ykchaos
