// What each rule promises, for the reports that go to people who do not know the rules.
#pragma once

#include <string_view>

#include "oracles/rules.h"

namespace ykchaos {

std::string_view PromiseOf(Rule rule);

}  // namespace ykchaos
