find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)

add_subdirectory(api)
ykchaos_library(virtual
  LINKS ykchaos_real
  USES ykchaos_api ${HTTP_PARSER_LIBRARY} nlohmann_json::nlohmann_json
  TEST_LINKS ykchaos_live)

# Compiled here too, so that it is checked.
add_library(no_virtual_target OBJECT absent/no_virtual_target.cc)
target_link_libraries(no_virtual_target PRIVATE ykchaos_recording)
