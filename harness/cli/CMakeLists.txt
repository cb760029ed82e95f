ykchaos_library(cli COLD
  LINKS ykchaos_sim ykchaos_live ykchaos_virtual ykchaos_investigate
  USES ykchaos_compare ykchaos_check ykchaos_guarantees ykchaos_audit ykchaos_diff ykchaos_export ykchaos_campaign ykchaos_gate
       spdlog::spdlog nlohmann_json::nlohmann_json PkgConfig::re2
  TEST_LINKS nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::re2)

add_executable(ykchaos main.cc)
target_link_libraries(ykchaos PRIVATE ykchaos_cli CLI11::CLI11 spdlog::spdlog)
target_compile_options(ykchaos PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(ykchaos PRIVATE YKCHAOS_VERSION="${PROJECT_VERSION}")
set_target_properties(ykchaos PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TARGET cli_test)
  add_dependencies(cli_test ykchaos)
  target_compile_definitions(cli_test PRIVATE YKCHAOS_PROGRAM="$<TARGET_FILE:ykchaos>")
endif()
