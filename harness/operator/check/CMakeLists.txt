ykchaos_library(check LINKS ykchaos_scenario USES ykchaos_sim PkgConfig::re2 TEST_LINKS ykchaos_sim)
