ykchaos_library(investigate COLD LINKS ykchaos_verdict ykchaos_coverage USES yaml-cpp::yaml-cpp PkgConfig::re2 TEST_LINKS ykchaos_sim)
