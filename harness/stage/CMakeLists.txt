ykchaos_library(stage LINKS ykchaos_scenario ykchaos_reports USES nlohmann_json::nlohmann_json)
