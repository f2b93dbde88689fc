#include "gpu/host/mpi_group.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <mpi.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <stdexcept>

namespace ringside {

MpiGroup::MpiGroup() {
    checkMpi(MPI_Init(nullptr, nullptr), "MPI_Init");
    checkMpi(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN), "MPI_Comm_set_errhandler");
    int number = 0;
    checkMpi(MPI_Comm_rank(MPI_COMM_WORLD, &number), "MPI_Comm_rank");
    m_rank = number;
    checkMpi(MPI_Comm_size(MPI_COMM_WORLD, &number), "MPI_Comm_size");
    m_size = number;
}

void MpiGroup::barrier() {
    checkMpi(MPI_Barrier(MPI_COMM_WORLD), "MPI_Barrier");
}

void MpiGroup::allGather(std::span<const std::byte> mine, std::span<std::byte> all) {
    const auto bytes = static_cast<int>(mine.size());
    checkMpi(MPI_Allgather(mine.data(), bytes, MPI_BYTE, all.data(), bytes, MPI_BYTE, MPI_COMM_WORLD), "MPI_Allgather");
}

void MpiGroup::finish() {
    checkMpi(MPI_Finalize(), "MPI_Finalize");
}

std::string mpiVersion() {
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
    int length = 0;
    checkMpi(MPI_Get_library_version(text.data(), &length), "MPI_Get_library_version");
    const std::string version = text.data();
    return version.substr(0, version.find_first_of(",\n"));
}

std::string linkedMpirun() {
    Dl_info library{};
    // A preloaded profiler may replace MPI_Init, but not this name.
    if (dladdr(dlsym(RTLD_DEFAULT, "PMPI_Init"), &library) == 0) {
        return {};
    }
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
    // Debian keeps the library one folder deeper, and lets plain mpirun stand for any MPI that is installed.
    for (const char* program : {"../bin/mpirun.openmpi", "../bin/mpirun", "../../bin/mpirun.openmpi"}) {
        if (const std::filesystem::path path = (folder / program).lexically_normal();
            path.is_absolute() && access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return {};
}

void checkMpi(int code, const char* call) {
    if (code == MPI_SUCCESS) {
        return;
    }
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    const bool named = MPI_Error_string(code, text.data(), &length) == MPI_SUCCESS;
    throw std::runtime_error(fmt::format("{} failed: {}", call, named ? text.data() : std::to_string(code)));
}

} // namespace ringside
