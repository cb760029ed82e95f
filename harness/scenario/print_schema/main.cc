// Prints the scenario schema. The build target `schema` runs this.
#include <iostream>

#include "harness/scenario/scenario_schema.h"

int main() { std::cout << ykchaos::ScenarioSchemaText(); }
