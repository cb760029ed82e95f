ykchaos_library(recording LINKS ykchaos_verdict USES nlohmann_json::nlohmann_json)
