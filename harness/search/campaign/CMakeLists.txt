ykchaos_library(campaign COLD LINKS ykchaos_coverage ykchaos_generate ykchaos_investigate USES ykchaos_recording nlohmann_json::nlohmann_json
                PkgConfig::re2 TEST_LINKS ykchaos_sim)

# The planted bugs are only in this copy of core and shim. Its objects come first, so the libraries' are not linked.
if(YKCHAOS_TESTS)
  file(GLOB core_sources ${PROJECT_SOURCE_DIR}/core/scheduler/*.cc)
  file(GLOB shim_sources ${PROJECT_SOURCE_DIR}/harness/sim/*.cc)
  add_executable(planted_test planted/planted_test.cc)
  foreach(part core shim)
    list(FILTER ${part}_sources EXCLUDE REGEX "_test\\.cc$")
    add_library(planted_${part} OBJECT ${${part}_sources})
    target_link_libraries(planted_${part} PUBLIC ykchaos_verdict)
    target_compile_definitions(planted_${part} PUBLIC YKCHAOS_PLANTED_BUGS)
    set_target_properties(planted_${part} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(planted_test PRIVATE planted_${part})
  endforeach()
  target_link_libraries(planted_test PRIVATE ykchaos_campaign GTest::gmock GTest::gtest_main)
  if(YKCHAOS_SANITIZE)
    # Its searches take tens of thousands of runs, which is too many under the sanitizers.
    set_target_properties(planted_test planted_core planted_shim PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    gtest_discover_tests(planted_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  endif()
endif()
