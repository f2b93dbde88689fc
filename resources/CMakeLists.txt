# Laid out beside bin/ as an installation would be, so that the program finds them from its own path.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*)
foreach(example IN LISTS examples)
    configure_file(${example} ${PROJECT_BINARY_DIR}/share/ringside/${example} COPYONLY)
endforeach()
configure_file(ringside.svg ${PROJECT_BINARY_DIR}/share/ringside/ringside.svg COPYONLY)
