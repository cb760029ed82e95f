ykchaos_library(switches LINKS ykchaos_model)
