add_subdirectory(../../yunikorn/dump ${PROJECT_BINARY_DIR}/harness/yunikorn/dump)
ykchaos_library(audit LINKS ykchaos_dump ykchaos_scenario ykchaos_reports USES ykchaos_sim nlohmann_json::nlohmann_json
                TEST_LINKS ykchaos_sim nlohmann_json::nlohmann_json)
