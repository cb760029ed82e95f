ykchaos_library(compare LINKS ykchaos_sim)
