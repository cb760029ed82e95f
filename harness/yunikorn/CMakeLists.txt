pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
ykchaos_library(yunikorn LINKS ykchaos_dump USES PkgConfig::libelf PkgConfig::re2 nlohmann_json::nlohmann_json
                TEST_LINKS ykchaos_scenario nlohmann_json::nlohmann_json)
