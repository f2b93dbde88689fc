# What is installed, and the Debian packages of it. The program finds everything from its own path, so the tree can move.
set(share ${PROJECT_BINARY_DIR}/share)
set(manual ${CMAKE_CURRENT_BINARY_DIR}/ringside.1.gz)
add_custom_command(OUTPUT ${manual}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man_page.sh $<TARGET_FILE:ringside> ${manual}
    DEPENDS ringside man_page.sh
    VERBATIM)
add_custom_target(man_page ALL DEPENDS ${manual})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME application)
install(TARGETS ringside DESTINATION bin)
install(TARGETS ringside-worker ringside-guard DESTINATION libexec/ringside)
install(DIRECTORY ${share}/ DESTINATION share)
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ringside)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/ringside)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/ringside PATTERN *.sh EXCLUDE)
install(FILES copyright DESTINATION share/doc/ringside)
if(RINGSIDE_CUDA)
    install(TARGETS ringside-worker-cuda DESTINATION libexec/ringside COMPONENT cuda)
    install(FILES copyright DESTINATION share/doc/ringside-cuda COMPONENT cuda)
endif()

# package.sh writes the changelog, since it names whoever builds the packages.
set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz)
install(FILES ${changelog} DESTINATION share/doc/ringside OPTIONAL)
if(RINGSIDE_CUDA)
    install(FILES ${changelog} DESTINATION share/doc/ringside-cuda COMPONENT cuda OPTIONAL)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "measure and explore multi-GPU training and serving")
set(CPACK_DEBIAN_APPLICATION_PACKAGE_NAME ringside)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_DEPENDS "openmpi-bin, qt6-qpa-plugins, fonts-liberation, fonts-dejavu-core")
set(CPACK_DEBIAN_APPLICATION_PACKAGE_RECOMMENDS qt6-wayland)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_SUGGESTS ringside-cuda)
set(CPACK_DEBIAN_APPLICATION_DESCRIPTION
    "Ringside runs all-reduce sweeps, opens benchmark results, comm logs and\nprofiler traces, and draws them as figures to explore and export.")
set(CPACK_DEBIAN_CUDA_PACKAGE_NAME ringside-cuda)
set(CPACK_DEBIAN_CUDA_PACKAGE_SOURCE ringside)
set(CPACK_DEBIAN_CUDA_PACKAGE_DEPENDS "ringside (= ${PROJECT_VERSION})")
# Both are loaded at run time, and are often installed without a package.
set(CPACK_DEBIAN_CUDA_PACKAGE_RECOMMENDS "libnccl2, libcuda1")
set(CPACK_DEBIAN_CUDA_DESCRIPTION
    "This package has the worker that lets Ringside measure NVIDIA GPUs.\nIt needs NVIDIA's driver and NCCL.")
include(CPack)
