ringside_library(gpu_collectives
    SOURCES
        collectives/dtype.cpp
        collectives/library_all_reduce.cpp
        collectives/reduce_scatter_all_gather.cpp
        collectives/reference.cpp
        collectives/strategy.cpp)

ringside_library(gpu_worker SOURCES worker/measure.cpp USES gpu_collectives core_sweep)

if(RINGSIDE_REQUIRE_CUDA)
    find_package(CUDAToolkit 11 REQUIRED)
else()
    find_package(CUDAToolkit 11 QUIET)
endif()
set(RINGSIDE_CUDA_INCLUDE_DIRS ${CUDAToolkit_INCLUDE_DIRS} PARENT_SCOPE)
if(CUDAToolkit_FOUND)
    message(STATUS "CUDA Toolkit ${CUDAToolkit_VERSION}: building the CUDA back end")
    # The runtime is left to the program, so that tests can link a stand-in.
    ringside_library(gpu_cuda
        SOURCES cuda/cuda_backend.cpp cuda/cuda_probe.cpp cuda/nccl.cpp
        USES gpu_collectives
        PRIVATE ${CMAKE_DL_LIBS})
    target_include_directories(gpu_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
else()
    message(STATUS "No CUDA Toolkit: building the CPU back end only")
endif()

if(RINGSIDE_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    ringside_library(gpu_host SOURCES host/host_backend.cpp host/mpi_group.cpp USES gpu_collectives PRIVATE MPI::MPI_CXX)
    ringside_library(gpu_worker_program SOURCES worker/program.cpp USES gpu_worker gpu_host)

    add_executable(ringside-worker worker/host_main.cpp)
    target_link_libraries(ringside-worker PRIVATE gpu_worker_program)
    add_custom_target(workers DEPENDS ringside-worker)
    if(CUDAToolkit_FOUND)
        add_executable(ringside-worker-cuda worker/cuda_main.cpp)
        target_link_libraries(ringside-worker-cuda PRIVATE gpu_worker_program gpu_cuda CUDA::cudart_static)
        add_dependencies(workers ringside-worker-cuda)
    endif()
endif()

if(RINGSIDE_QT)
    ringside_library(gpu_launch
        SOURCES launch/probe.cpp launch/rank_processes.cpp launch/sweep_run.cpp
        USES core_sweep Qt6::Core)
    set_target_properties(gpu_launch PROPERTIES AUTOMOC ON)
endif()
