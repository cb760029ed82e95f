# What `cmake --install` and the packages hold.
#   program      the program, with its manual, completions, scenarios and examples
#   development  the simulator's libraries and headers, for find_package(ykchaos)
#   portable     the shared libraries that the program needs; only the tarball has them
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATADIR})
set(generated ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/ykchaos.1 ${generated}/ykchaos ${generated}/_ykchaos
  COMMAND ykchaos man > ${generated}/ykchaos.1
  COMMAND ykchaos completion bash > ${generated}/ykchaos
  COMMAND ykchaos completion zsh > ${generated}/_ykchaos
  DEPENDS ykchaos)
add_custom_target(installable ALL DEPENDS ${generated}/ykchaos.1)

install(TARGETS ykchaos)
install(FILES ${generated}/ykchaos.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/ykchaos DESTINATION ${share}/bash-completion/completions)
install(FILES ${generated}/_ykchaos DESTINATION ${share}/zsh/vendor-completions)
install(DIRECTORY scenarios configs examples schema DESTINATION ${share}/ykchaos)
install(FILES ci/known-findings.yaml DESTINATION ${share}/ykchaos)
install(DIRECTORY docs DESTINATION ${share}/doc/ykchaos)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${share}/doc/ykchaos)
if(YKCHAOS_LIVE)
  install(PROGRAMS ci/install-live TYPE BIN RENAME ykchaos-install-live)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ykchaos)
install(TARGETS ykchaos_base ykchaos_model ykchaos_switches ykchaos_scheduler ykchaos_faults ykchaos_oracles
                ykchaos_reports ykchaos_known ykchaos_config ykchaos_kube ykchaos_scenario ykchaos_stage ykchaos_verdict
                ykchaos_sim
        EXPORT ykchaos COMPONENT development)
foreach(folder core faults oracles reports harness/known harness/yunikorn/config harness/kube harness/scenario
               harness/stage harness/verdict harness/sim)
  install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ykchaos/${folder} COMPONENT development
          FILES_MATCHING PATTERN *.h PATTERN test_* EXCLUDE)
endforeach()
install(EXPORT ykchaos NAMESPACE ykchaos:: FILE ykchaosTargets.cmake DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(ykchaosConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/ykchaosConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/ykchaosConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT development)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # An RPATH, unlike a RUNPATH, also serves the libraries' own needs.
  set_target_properties(ykchaos PROPERTIES INSTALL_RPATH $ORIGIN/../lib/ykchaos)
  target_link_options(ykchaos PRIVATE LINKER:--disable-new-dtags)
  install(CODE "set(program $<TARGET_FILE:ykchaos>)" COMPONENT portable EXCLUDE_FROM_ALL)
  install(SCRIPT cmake/bundle_libraries.cmake COMPONENT portable EXCLUDE_FROM_ALL)
endif()

set(CPACK_PACKAGE_CONTACT "The ykchaos developers")
set(CPACK_PACKAGE_FILE_NAME ykchaos-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/packages.cmake)
include(CPack)
