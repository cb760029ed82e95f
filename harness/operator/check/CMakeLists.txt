ykchaos_library(check LINKS ykchaos_scenario USES ykchaos_sim PkgConfig::re2 TEST_LINKS ykchaos_sim)

add_subdirectory(../guarantees ${PROJECT_BINARY_DIR}/harness/operator/guarantees)
