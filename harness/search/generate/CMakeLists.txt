ykchaos_library(generate LINKS ykchaos_shrink ykchaos_check USES rapidcheck)
