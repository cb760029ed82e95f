ykchaos_library(faults LINKS ykchaos_model USES PkgConfig::fiu)
# Without this define fiu_fail is a literal 0, and no fault ever fires.
target_compile_definitions(ykchaos_faults PRIVATE FIU_ENABLE)
