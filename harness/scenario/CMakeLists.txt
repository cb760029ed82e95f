ykchaos_library(scenario LINKS ykchaos_kube ykchaos_config ykchaos_known ykchaos_faults ykchaos_oracles
                USES yaml-cpp::yaml-cpp PkgConfig::re2 nlohmann_json::nlohmann_json
                TEST_LINKS nlohmann_json::nlohmann_json)

# `ci/build schema` writes the published schema afresh.
if(PROJECT_IS_TOP_LEVEL)
  add_executable(print_schema EXCLUDE_FROM_ALL print_schema/main.cc)
  target_link_libraries(print_schema PRIVATE ykchaos_scenario)
  add_custom_target(schema COMMAND print_schema > ${PROJECT_SOURCE_DIR}/schema/scenario.schema.json)
endif()

# The bundled scenarios and configs are compiled in, so that the program needs no file beside it.
file(GLOB_RECURSE bundled RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/scenarios/*.yaml ${PROJECT_SOURCE_DIR}/configs/*.yaml)
set(rows "")
foreach(path IN LISTS bundled)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  string(APPEND rows "{\"${path}\", R\"bundled(${text})bundled\"},\n")
endforeach()
file(CONFIGURE OUTPUT bundled_files.inc CONTENT "@rows@" @ONLY)
target_include_directories(ykchaos_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
