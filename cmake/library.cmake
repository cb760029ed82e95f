# A precompiled header needs the same flags as its users, and some of those get this one from a library.
add_compile_options(-pthread)

# Parsing the same headers again is a third of the time for code that is not optimised: tests, and a sanitizer build.
if(YKCHAOS_TESTS)
  file(CONFIGURE OUTPUT empty.cc CONTENT "")
  add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cc)
  target_compile_options(common_headers PRIVATE -O0)
  target_link_libraries(common_headers PRIVATE fmt::fmt nlohmann_json::nlohmann_json GTest::gmock)
  target_precompile_headers(common_headers PRIVATE <algorithm> <chrono> <filesystem> <map> <ranges> <set> <variant>
                                                   <fmt/core.h> <gmock/gmock.h> <nlohmann/json.hpp>)
endif()

# Makes the current folder the library ykchaos_NAME, and its *_test.cc files the test program NAME_test.
#   LINKS       what its headers use
#   USES        what only its sources use
#   TEST_LINKS  what only its tests use
#   COLD        little of a command's time is spent in it, so it gets -O1, which compiles a third faster
function(ykchaos_library name)
  cmake_parse_arguments(ARG "COLD" "" "LINKS;USES;TEST_LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  file(GLOB tests CONFIGURE_DEPENDS *_test.cc)
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cc$")

  add_library(ykchaos_${name} STATIC ${sources})
  add_library(ykchaos::${name} ALIAS ykchaos_${name})
  set_target_properties(ykchaos_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(ykchaos_${name} PUBLIC cxx_std_20)
  target_include_directories(ykchaos_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/ykchaos>)
  target_link_libraries(ykchaos_${name} PUBLIC ${ARG_LINKS} PRIVATE ${ARG_USES})
  if(ARG_COLD)
    target_compile_options(ykchaos_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(YKCHAOS_SANITIZE AND YKCHAOS_TESTS)
    target_precompile_headers(ykchaos_${name} REUSE_FROM common_headers)
  endif()

  if(YKCHAOS_TESTS AND tests)
    add_executable(${name}_test ${tests})
    target_precompile_headers(${name}_test REUSE_FROM common_headers)
    # Test code is slow to optimise and does little of the work.
    target_compile_options(${name}_test PRIVATE -O0)
    target_compile_definitions(${name}_test PRIVATE YKCHAOS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name}_test PRIVATE ykchaos_${name} ${ARG_TEST_LINKS} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES ENVIRONMENT "RC_PARAMS=seed=3386")
  endif()
endfunction()
