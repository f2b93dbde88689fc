find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_executable(ringside
    bundled_data.cpp
    command_line.cpp
    compare_command.cpp
    console.cpp
    doctor_command.cpp
    info_command.cpp
    inputs.cpp
    main.cpp
    plot_command.cpp
    progress_line.cpp
    report_command.cpp
    sweep_command.cpp
    table_command.cpp
    tune_command.cpp
    window_command.cpp)
target_link_libraries(ringside PRIVATE ui_shell CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS RINGSIDE_VERSION="${PROJECT_VERSION}")
if(RINGSIDE_MPI)
    add_dependencies(ringside workers)
endif()
precompile_with(qt_headers ringside)
compile_by_folder(ringside)
optimise_at(1 ringside)
