ykchaos_library(export COLD LINKS ykchaos_scenario USES nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp PkgConfig::re2
                TEST_LINKS yaml-cpp::yaml-cpp)

# Every export has a copy of functions.sh, so it is compiled in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS functions.sh)
file(READ functions.sh text)
file(CONFIGURE OUTPUT functions_sh.inc CONTENT "R\"functions(@text@)functions\"\n" @ONLY)
target_include_directories(ykchaos_export PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
