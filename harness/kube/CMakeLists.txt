ykchaos_library(kube LINKS ykchaos_config ykchaos_oracles
                USES PkgConfig::re2 simdjson::simdjson nlohmann_json::nlohmann_json
                TEST_LINKS simdjson::simdjson nlohmann_json::nlohmann_json)
