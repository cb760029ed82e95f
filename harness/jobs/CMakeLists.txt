ykchaos_library(jobs LINKS ykchaos_model)
