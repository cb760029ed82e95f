ykchaos_library(base LINKS fmt::fmt
                USES PkgConfig::libyaml yaml-cpp::yaml-cpp PkgConfig::re2 ZLIB::ZLIB simdjson::simdjson nlohmann_json::nlohmann_json)
