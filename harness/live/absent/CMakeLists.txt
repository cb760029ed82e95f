ykchaos_library(live LINKS ykchaos_stage)
