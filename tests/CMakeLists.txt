find_package(GTest REQUIRED)
find_package(LibArchive REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

header_set(test_headers HEADERS <gmock/gmock.h> USES GTest::gmock)
optimise_at(0 test_headers)

ringside_library(test_packing SOURCES support/packing.cpp PRIVATE LibArchive::LibArchive)
ringside_library(test_support
    SOURCES support/scratch.cpp support/serving_runs.cpp support/simulated_server.cpp
        support/traces.cpp
    USES cli test_packing GTest::gmock)
precompile_with(test_headers test_support)
optimise_at(0 test_support)
target_compile_definitions(test_support PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# GCC 12's sanitizers cannot cope with the address randomisation of newer kernels, so it is turned off where it can be.
execute_process(COMMAND setarch --addr-no-randomize true RESULT_VARIABLE cannot_fix_addresses ERROR_QUIET)
function(fix_addresses target)
    if(NOT cannot_fix_addresses)
        set_target_properties(${target} PROPERTIES CROSSCOMPILING_EMULATOR "setarch;--addr-no-randomize")
    endif()
endfunction()

# Test programs stand in bin/, where they find the workers as the application does.
function(ringside_tests name)
    cmake_parse_arguments(ARG "" "PREFIX" "SOURCES;USES" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_USES})
    if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
        fix_addresses(${name})
    endif()
    gtest_discover_tests(${name} TEST_PREFIX "${ARG_PREFIX}" NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Every build compiles the target, so that it cannot rot. Only the fuzz preset links it.
ringside_library(fuzz_target SOURCES fuzz/exercise.cpp fuzz/target.cpp USES cli test_packing)
optimise_at(1 fuzz_target)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(ringside-fuzz fuzz/target.cpp)
    target_link_libraries(ringside-fuzz PRIVATE fuzz_target)
    target_link_options(ringside-fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_test(NAME Layers.IncludesFollowTheArrows COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)

find_package(SQLite3 REQUIRED)
ringside_tests(core_tests
    SOURCES
        core/base/markup_test.cpp
        core/base/numbers_test.cpp
        core/chart/edits_test.cpp
        core/formats/commlog_test.cpp
        core/formats/containers_test.cpp
        core/formats/csv_table_test.cpp
        core/formats/deepspeed_summary_test.cpp
        core/formats/fast_paths_test.cpp
        core/formats/formats_test.cpp
        core/formats/gpu_events_test.cpp
        core/formats/links_test.cpp
        core/formats/nccl_tests_test.cpp
        core/formats/open_test.cpp
        core/formats/other_sweeps_test.cpp
        core/formats/pages_test.cpp
        core/formats/parquet_test.cpp
        core/formats/pasted_sweeps_test.cpp
        core/formats/plain_table_test.cpp
        core/formats/printed_runs_test.cpp
        core/formats/properties_test.cpp
        core/formats/rank_logs_test.cpp
        core/formats/reading_properties_test.cpp
        core/formats/serving_checks_test.cpp
        core/formats/serving_formats_test.cpp
        core/formats/serving_test.cpp
        core/formats/serving_tools_test.cpp
        core/formats/sweep_test.cpp
        core/formats/training_logs_test.cpp
        core/formats/typed_cells_test.cpp
        core/formats/training_test.cpp
        core/formats/workbooks_test.cpp
        core/sweep/nccl_settings_test.cpp
        core/sweep/link_plan_test.cpp
        core/sweep/plan_file_test.cpp
        core/sweep/plan_test.cpp
        core/sweep/readiness_test.cpp
        core/sweep/run_writer_test.cpp
        core/sweep/schedule_test.cpp
        core/table/row_set_test.cpp
        core/table/table_test.cpp
        core/tuning/tuning_test.cpp
        core/views/budget_test.cpp
        core/views/across_hardware_test.cpp
        core/views/causes_test.cpp
        core/views/chart_test.cpp
        core/views/commlog_views_test.cpp
        core/views/compare_test.cpp
        core/views/determinism_test.cpp
        core/views/drift_test.cpp
        core/views/exploring_test.cpp
        core/views/fabric_test.cpp
        core/views/parallel_coordinates_test.cpp
        core/views/pareto_test.cpp
        core/views/pooling_test.cpp
        core/views/requests_test.cpp
        core/views/sweep_views_test.cpp
        core/views/trace_views_test.cpp
        core/views/what_if_test.cpp
        core/workspace/source_tree_test.cpp
        core/workspace/workspace_test.cpp
    USES SQLite::SQLite3 core_tuning core_workspace fuzz_target test_support rapidcheck GTest::gmock_main)

precompile_with(test_headers core_tests)
compile_by_folder(core_tests)
optimise_at(0 core_tests)

add_subdirectory(gpu)

if(RINGSIDE_QT AND RINGSIDE_MPI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    ringside_tests(app_tests
        SOURCES
            app/commands_test.cpp
            app/decisions_test.cpp
            app/four_hosts_test.cpp
            app/inputs_test.cpp
            app/board_test.cpp
            app/latex_test.cpp
            app/report_test.cpp
            app/sweep_command_test.cpp
            app/sweep_faults_test.cpp
            app/two_hosts_test.cpp
            support/documents.cpp
            support/loopback_server.cpp
            support/program.cpp
            support/qt_main.cpp
            ui/added_charts_test.cpp
            ui/deciding_test.cpp
            ui/editing_test.cpp
            ui/example_figures.cpp
            ui/export_test.cpp
            ui/exporting_test.cpp
            ui/figures_test.cpp
            ui/large_figures_test.cpp
            ui/opening_test.cpp
            ui/overview_test.cpp
            ui/reference_pictures_test.cpp
            ui/serving_window_test.cpp
            ui/sweep_page_test.cpp
            ui/timeline_test.cpp
            ui/window_fixture.cpp
            ui/window_test.cpp
            ui/workbench_test.cpp
        USES ui_shell test_support Qt6::Charts Qt6::Network Qt6::Test)
    header_set(window_test_headers
        HEADERS <gmock/gmock.h> <QApplication> <QComboBox> <QDialog> <QLabel> <QMainWindow> <QPainterPath> <QProcess>
            <QPushButton> <QTabWidget> <QTreeWidget> <QtTest/QTest>
        USES GTest::gmock Qt6::Network Qt6::Widgets Qt6::Test)
    precompile_with(window_test_headers app_tests)
    optimise_at(0 window_test_headers app_tests)
    add_dependencies(app_tests ringside)
    set_source_files_properties(app/decisions_test.cpp PROPERTIES COMPILE_DEFINITIONS RINGSIDE_CXX="${CMAKE_CXX_COMPILER}")
    add_test(NAME Installed.WorksAfterItIsMoved
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
    add_test(NAME Manual.ItsCommandsRunAndPrintWhatItSays COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:ringside>)
    add_test(NAME Portable.ItsDesktopEntryStartsItFromAnyPath COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/desktop_entry.sh ${PROJECT_BINARY_DIR})
    add_executable(ringside-window-bench bench/window_bench.cpp)
    target_link_libraries(ringside-window-bench PRIVATE ui_shell Qt6::Test)
    precompile_with(qt_headers ringside-window-bench)
    optimise_at(1 ringside-window-bench)
    if(TARGET worker_on_stand_in)
        target_sources(app_tests PRIVATE app/cuda_sweep_test.cpp app/cuda_trial_test.cpp app/shared_gpu_test.cpp support/stand_in_fixture.cpp)
        set_source_files_properties(support/stand_in_fixture.cpp PROPERTIES
            COMPILE_DEFINITIONS RINGSIDE_WORKER_ON_STAND_IN="$<TARGET_FILE:worker_on_stand_in>")
        add_dependencies(app_tests worker_on_stand_in)
        # A sanitizer's runtime does not travel, and only the Open MPI of Debian 12 can be packed.
        if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize AND NOT CMAKE_CXX_COMPILER MATCHES conda)
            add_test(NAME GpuCheck.RunsOnStandInsFromAMovedPath
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu_check.sh $<TARGET_FILE_DIR:ringside> $<TARGET_FILE:worker_on_stand_in>
                    $<TARGET_FILE:device_tests_on_stand_in> $<TARGET_FILE:fake_nccl> $<TARGET_FILE:fake_nvml>)
            set_tests_properties(GpuCheck.RunsOnStandInsFromAMovedPath PROPERTIES TIMEOUT 1200 RUN_SERIAL ON)
        endif()
    endif()
    compile_by_folder(app_tests)
endif()
