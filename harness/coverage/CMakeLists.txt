find_path(PROTOZERO_INCLUDE_DIR protozero/varint.hpp REQUIRED)

ykchaos_library(coverage LINKS ykchaos_base)
target_include_directories(ykchaos_coverage SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
