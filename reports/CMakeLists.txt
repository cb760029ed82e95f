ykchaos_library(reports COLD LINKS ykchaos_oracles ykchaos_switches USES nlohmann_json::nlohmann_json pugixml::pugixml
                TEST_LINKS nlohmann_json::nlohmann_json pugixml::pugixml)
