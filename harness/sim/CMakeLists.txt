ykchaos_library(sim LINKS ykchaos_stage USES ykchaos_scheduler)
