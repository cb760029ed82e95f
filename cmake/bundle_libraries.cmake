# At install time: copies the shared libraries of `program`, but for the C and C++ runtimes, each with its licence.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
foreach(library IN LISTS libraries)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/ykchaos FOLLOW_SYMLINK_CHAIN)
  cmake_path(GET library FILENAME name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  file(INSTALL ${licence} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/ykchaos/licences RENAME ${package})
endforeach()
