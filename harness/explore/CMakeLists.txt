ykchaos_library(explore LINKS ykchaos_sim USES rapidcheck)
