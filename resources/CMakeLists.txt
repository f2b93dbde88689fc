# Laid out beside bin/ as an installation would be, so that the program finds them from its own path.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*)
foreach(example IN LISTS examples)
    configure_file(${example} ${PROJECT_BINARY_DIR}/share/ringside/${example} COPYONLY)
endforeach()

set(id org.ringside.Ringside)
configure_file(desktop/${id}.desktop ${PROJECT_BINARY_DIR}/share/applications/${id}.desktop COPYONLY)
configure_file(desktop/${id}.metainfo.xml ${PROJECT_BINARY_DIR}/share/metainfo/${id}.metainfo.xml COPYONLY)
configure_file(desktop/${id}.xml ${PROJECT_BINARY_DIR}/share/mime/packages/${id}.xml COPYONLY)
configure_file(desktop/${id}.svg ${PROJECT_BINARY_DIR}/share/icons/hicolor/scalable/apps/${id}.svg COPYONLY)
