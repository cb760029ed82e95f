find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)

add_subdirectory(api)
ykchaos_library(virtual
  LINKS ykchaos_real
  USES ykchaos_api ${HTTP_PARSER_LIBRARY} nlohmann_json::nlohmann_json
  TEST_LINKS nlohmann_json::nlohmann_json)
