ykchaos_library(api LINKS ykchaos_real nlohmann_json::nlohmann_json USES PkgConfig::re2 TEST_LINKS ykchaos_live)
