ykchaos_library(audit COLD LINKS ykchaos_dump ykchaos_scenario ykchaos_reports USES ykchaos_sim nlohmann_json::nlohmann_json
                TEST_LINKS ykchaos_sim nlohmann_json::nlohmann_json)
