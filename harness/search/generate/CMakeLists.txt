ykchaos_library(generate LINKS ykchaos_shrink USES rapidcheck)
