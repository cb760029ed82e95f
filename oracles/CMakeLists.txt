ykchaos_library(oracles LINKS ykchaos_model)
