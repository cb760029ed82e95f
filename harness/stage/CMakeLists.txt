ykchaos_library(stage LINKS ykchaos_scenario)
