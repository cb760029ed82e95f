ykchaos_library(check COLD LINKS ykchaos_scenario USES ykchaos_sim PkgConfig::re2 TEST_LINKS ykchaos_sim)
