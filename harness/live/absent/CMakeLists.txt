ykchaos_library(live LINKS ykchaos_recording)
