# Parsing the standard library, Qt and GoogleTest again for each small file would take half of a build.

set(standard_headers
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <cstring> <deque> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <ranges> <set> <span> <sstream> <stop_token> <string> <thread> <unordered_map>
    <unordered_set> <variant> <vector> <fmt/core.h>)

# A set of headers that is compiled once, with the flags of the libraries that it USES.
function(header_set name)
    cmake_parse_arguments(ARG "" "" "HEADERS;USES" ${ARGN})
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE ringside_options ${ARG_USES})
    target_precompile_headers(${name} PRIVATE ${standard_headers} ${ARG_HEADERS})
endfunction()

# Each of the targets must have at least the flags of the set.
function(precompile_with set)
    foreach(target ${ARGN})
        set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${set})
        add_dependencies(${target} ${set})
    endforeach()
endfunction()

# The sources of each folder are compiled as one, so that the templates that they share are compiled once.
function(compile_by_folder)
    foreach(target ${ARGN})
        get_target_property(sources ${target} SOURCES)
        foreach(source ${sources})
            cmake_path(GET source PARENT_PATH folder)
            string(MAKE_C_IDENTIFIER "in/${folder}" group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
        set_target_properties(${target} PROPERTIES UNITY_BUILD ${RINGSIDE_BY_FOLDER} UNITY_BUILD_MODE GROUP)
        # GCC takes an included source for a header, in which an anonymous namespace would be a mistake.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endforeach()
endfunction()

# Code that no benchmark depends on is optimised less, which about halves the time to compile it.
function(optimise_at level)
    foreach(target ${ARGN})
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
        # From GCC 13 on, -O2 sets these, and a precompiled header is refused where they differ.
        if(level LESS 2 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
            AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
            target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-munroll-only-small-loops -mvzeroupper>)
        endif()
    endforeach()
endfunction()

# GCC stops inlining once a unit has grown by 40 %, which a whole folder does before its loops over cells have their turn.
# It takes that limit from the precompiled header, so these targets get a set of their own.
function(inline_freely)
    header_set(freely_inlined_headers)
    precompile_with(freely_inlined_headers ${ARGN})
    foreach(target freely_inlined_headers ${ARGN})
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
    endforeach()
endfunction()
