find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

ykchaos_library(live COLD
  LINKS ykchaos_real
  USES PkgConfig::re2 PkgConfig::httplib OpenSSL::SSL OpenSSL::Crypto Threads::Threads nlohmann_json::nlohmann_json
  TEST_LINKS nlohmann_json::nlohmann_json)

# Compiled here too, so that it is checked on Linux.
add_library(no_live_target OBJECT absent/no_live_target.cc)
target_link_libraries(no_live_target PRIVATE ykchaos_stage)
