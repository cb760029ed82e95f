find_package(Iconv REQUIRED)
ykchaos_library(dump LINKS ykchaos_kube USES simdjson::simdjson Iconv::Iconv TEST_LINKS nlohmann_json::nlohmann_json)
