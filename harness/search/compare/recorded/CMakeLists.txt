# This folder has only a test, so it makes no library.
if(YKCHAOS_TESTS)
  add_executable(recorded_test recorded_test.cc)
  target_compile_options(recorded_test PRIVATE -O0)
  target_compile_definitions(recorded_test PRIVATE RECORDED_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(recorded_test PRIVATE ykchaos_compare ykchaos_sim GTest::gmock
                                              GTest::gtest_main)
  gtest_discover_tests(recorded_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endif()
