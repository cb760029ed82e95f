ykchaos_library(reports LINKS ykchaos_oracles ykchaos_switches USES nlohmann_json::nlohmann_json pugixml::pugixml
                TEST_LINKS nlohmann_json::nlohmann_json pugixml::pugixml)
