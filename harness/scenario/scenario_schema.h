// The JSON Schema of a scenario file, which editors complete and check from.
#pragma once

#include <string>

namespace ykchaos {

// What schema/scenario.schema.json must hold. `ci/build schema` writes it there.
std::string ScenarioSchemaText();

}  // namespace ykchaos
