ykchaos_library(explore LINKS ykchaos_shrink USES rapidcheck)
