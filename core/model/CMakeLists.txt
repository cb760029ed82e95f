ykchaos_library(model LINKS ykchaos_base USES PkgConfig::re2 TEST_LINKS rapidcheck rapidcheck_gtest)
