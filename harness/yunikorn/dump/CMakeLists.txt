ykchaos_library(dump LINKS ykchaos_oracles USES ykchaos_config simdjson::simdjson TEST_LINKS nlohmann_json::nlohmann_json)
