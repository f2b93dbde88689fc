find_package(GTest REQUIRED)
include(GoogleTest)

ringside_library(test_support SOURCES support/scratch.cpp USES core_read core_analysis GTest::gmock)
target_compile_definitions(test_support PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Test programs stand in bin/, where they find the workers as the application does.
function(ringside_tests name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE test_support ${ARG_USES})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_test(NAME Layers.IncludesFollowTheArrows COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)

ringside_tests(core_tests
    SOURCES
        core/analysis/commlog_views_test.cpp
        core/analysis/pareto_test.cpp
        core/analysis/parallel_coordinates_test.cpp
        core/analysis/sweep_views_test.cpp
        core/data/numbers_test.cpp
        core/data/table_test.cpp
        core/read/commlog_test.cpp
        core/read/csv_table_test.cpp
        core/read/open_test.cpp
        core/read/serving_test.cpp
        core/read/sweep_test.cpp
        core/read/training_test.cpp
        core/sweep/plan_test.cpp
        core/sweep/run_writer_test.cpp
    USES core_sweep GTest::gmock_main)

ringside_tests(gpu_tests SOURCES gpu/dtype_test.cpp gpu/measure_test.cpp USES gpu_worker GTest::gmock_main)

# The stand-in for NCCL is compiled against the real header, which also checks our own declarations of its calls.
find_path(NCCL_INCLUDE_DIR nccl.h HINTS ${RINGSIDE_CUDA_INCLUDE_DIRS})
if(TARGET gpu_cuda AND NCCL_INCLUDE_DIR)
    add_library(fake_nccl SHARED gpu/fake_cuda/fake_nccl.cpp gpu/fake_cuda/fake_runtime.cpp)
    set_target_properties(fake_nccl PROPERTIES OUTPUT_NAME nccl SOVERSION 2)
    target_include_directories(fake_nccl SYSTEM PUBLIC ${RINGSIDE_CUDA_INCLUDE_DIRS} ${NCCL_INCLUDE_DIR})
    target_link_libraries(fake_nccl PRIVATE gpu_collectives)
    ringside_tests(cuda_tests SOURCES gpu/cuda_backend_test.cpp USES gpu_worker gpu_cuda fake_nccl GTest::gmock_main)
endif()

if(RINGSIDE_QT AND RINGSIDE_MPI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    ringside_tests(app_tests
        SOURCES
            app/commands_test.cpp
            app/sweep_command_test.cpp
            support/program.cpp
            support/qt_main.cpp
            ui/export_test.cpp
            ui/figures_test.cpp
            ui/sweep_page_test.cpp
            ui/window_fixture.cpp
            ui/window_test.cpp
        USES ui_workbench Qt6::Test)
    add_dependencies(app_tests ringside)
endif()
