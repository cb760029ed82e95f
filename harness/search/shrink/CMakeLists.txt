ykchaos_library(shrink LINKS ykchaos_sim USES rapidcheck)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC warns falsely about the storage of RapidCheck's Maybe.
  target_compile_options(ykchaos_shrink PRIVATE -Wno-maybe-uninitialized)
endif()
