find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

ykchaos_library(real
  LINKS ykchaos_coverage ykchaos_recording ykchaos_yunikorn
  USES PkgConfig::re2 nlohmann_json::nlohmann_json)
target_include_directories(ykchaos_real SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})
