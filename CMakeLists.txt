cmake_minimum_required(VERSION 3.25)
project(Ringside VERSION 0.1.0 LANGUAGES C CXX)

option(RINGSIDE_QT "Build the application" ON)
option(RINGSIDE_MPI "Build the worker programs" ON)
option(RINGSIDE_REQUIRE_CUDA "Fail, instead of leaving the CUDA back end out, when there is no CUDA Toolkit" OFF)
option(RINGSIDE_BY_FOLDER "Compile the sources of each folder as one" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets checkouts in different folders share results. Without the sloppiness, ccache passes over
    # every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
include(gpu/cuda/toolkit.cmake)

add_library(ringside_options INTERFACE)
target_include_directories(ringside_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(ringside_options INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
    -Wno-sign-conversion -Wno-missing-field-initializers)
# Position-independent code would otherwise inline no function that another file can call.
target_compile_options(ringside_options INTERFACE -fno-semantic-interposition)
# A precompiled header serves programs and libraries alike only if both are compiled this way.
target_compile_options(ringside_options INTERFACE -fPIC)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside std::string for correct code (its bug 105329).
    target_compile_options(ringside_options INTERFACE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()
# Before glibc 2.34 threads need a flag, which a precompiled header must share with its users.
target_link_libraries(ringside_options INTERFACE fmt::fmt Threads::Threads)
if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
    # From here on, <fmt/core.h> has fmt::format only on request.
    target_compile_definitions(ringside_options INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

include(cmake/build_time.cmake)
header_set(standard_headers)

# One static library per folder. USES lists all that it may call; tests/layers.sh holds the includes to the same arrows.
function(ringside_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRIVATE" ${ARGN})
    add_library(${name} STATIC ${ARG_SOURCES})
    target_link_libraries(${name} PUBLIC ringside_options ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    precompile_with(standard_headers ${name})
endfunction()

if(RINGSIDE_QT)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Concurrent Network PrintSupport Svg Widgets)
endif()

add_subdirectory(core)
add_subdirectory(cli)
add_subdirectory(gpu)
if(RINGSIDE_QT)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
add_subdirectory(resources)
if(RINGSIDE_QT AND RINGSIDE_MPI)
    add_subdirectory(packaging)
endif()
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
