ykchaos_library(shrink COLD LINKS ykchaos_verdict USES PkgConfig::re2 TEST_LINKS ykchaos_sim)
