add_executable(fuzz fuzz.cc json_mutator.cc)
target_link_libraries(fuzz PRIVATE ykchaos_check ykchaos_audit ykchaos_real ykchaos_sim nlohmann_json::nlohmann_json)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(fuzz PRIVATE YKCHAOS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
