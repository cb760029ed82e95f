ykchaos_library(known LINKS ykchaos_reports USES yaml-cpp::yaml-cpp TEST_LINKS ykchaos_scenario)

# The defects that we ship are compiled in, so that the program needs no file beside it.
set(shipped ${PROJECT_SOURCE_DIR}/ci/known-findings.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shipped})
file(READ ${shipped} text)
file(CONFIGURE OUTPUT shipped_defects.inc CONTENT "R\"shipped(@text@)shipped\"\n" @ONLY)
target_include_directories(ykchaos_known PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
