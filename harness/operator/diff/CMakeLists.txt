ykchaos_library(diff COLD LINKS ykchaos_guarantees ykchaos_audit USES ykchaos_sim ykchaos_known nlohmann_json::nlohmann_json
                TEST_LINKS ykchaos_sim nlohmann_json::nlohmann_json)
