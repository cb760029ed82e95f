ykchaos_library(compare COLD LINKS ykchaos_recording TEST_LINKS ykchaos_sim)
add_subdirectory(recorded)
