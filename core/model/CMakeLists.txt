ykchaos_library(model LINKS fmt::fmt USES PkgConfig::re2 TEST_LINKS rapidcheck rapidcheck_gtest)
