ykchaos_library(config LINKS ykchaos_model USES yaml-cpp::yaml-cpp PkgConfig::re2 nlohmann_json::nlohmann_json)
