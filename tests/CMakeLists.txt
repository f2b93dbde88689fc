find_package(GTest REQUIRED)
include(GoogleTest)

ringside_library(test_support SOURCES support/scratch.cpp USES core_read core_analysis GTest::gmock)
target_compile_definitions(test_support PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Test programs stand in bin/, where they find the workers as the application does.
function(ringside_tests name)
    cmake_parse_arguments(ARG "" "PREFIX" "SOURCES;USES" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_USES})
    gtest_discover_tests(${name} TEST_PREFIX "${ARG_PREFIX}" NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_test(NAME Layers.IncludesFollowTheArrows COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)

ringside_tests(core_tests
    SOURCES
        core/analysis/commlog_views_test.cpp
        core/analysis/determinism_test.cpp
        core/analysis/pareto_test.cpp
        core/analysis/parallel_coordinates_test.cpp
        core/analysis/sweep_views_test.cpp
        core/data/numbers_test.cpp
        core/data/table_test.cpp
        core/read/commlog_test.cpp
        core/read/csv_table_test.cpp
        core/read/nccl_tests_test.cpp
        core/read/open_test.cpp
        core/read/other_sweeps_test.cpp
        core/read/serving_test.cpp
        core/read/sweep_test.cpp
        core/read/training_test.cpp
        core/sweep/plan_test.cpp
        core/sweep/run_writer_test.cpp
        core/sweep/schedule_test.cpp
    USES core_sweep test_support GTest::gmock_main)

add_subdirectory(gpu)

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
        USES ui_workbench test_support Qt6::Test)
    add_dependencies(app_tests ringside)
    if(TARGET worker_on_stand_in)
        target_sources(app_tests PRIVATE app/cuda_sweep_test.cpp)
        set_source_files_properties(app/cuda_sweep_test.cpp PROPERTIES
            COMPILE_DEFINITIONS RINGSIDE_WORKER_ON_STAND_IN="$<TARGET_FILE:worker_on_stand_in>")
        add_dependencies(app_tests worker_on_stand_in)
    endif()
endif()
