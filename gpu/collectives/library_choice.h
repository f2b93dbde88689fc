#pragma once

#include <string>
#include <string_view>

namespace ringside {

/// The ways that data can go between ranks, as the `transport` column names them.
namespace transport {
inline constexpr std::string_view peerAccess = "peer access";
inline constexpr std::string_view hostMemory = "host memory";
inline constexpr std::string_view nvlinkSwitch = "NVLink switch";
inline constexpr std::string_view network = "network";
/// The ranks share a GPU, and the data stays in its memory.
inline constexpr std::string_view oneGpu = "one GPU";
/// Our kernels on CPU ranks.
inline constexpr std::string_view sharedMemory = "shared memory";
/// MPI does not tell which way it takes.
inline constexpr std::string_view mpi = "MPI";
} // namespace transport

/// How the library carried out a call. What it does not tell is empty, or 0. Several values are joined by " + ".
struct LibraryChoice {
    std::string transport;
    std::string algorithm;
    std::string protocol;
    unsigned channels = 0;
};

} // namespace ringside
