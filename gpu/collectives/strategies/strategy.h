#pragma once

#include "gpu/collectives/backend.h"

#include <vector>

namespace ringside {

inline constexpr const char* hostLibrary = "MPI";
inline constexpr const char* cudaLibrary = "NCCL";
inline constexpr const char* ncclSymmetric = "NCCL_SYMMETRIC";

struct Strategy {
    std::string name;
    /// Null for a strategy that only chooses.
    std::function<void(Backend&, const Operands&)> run;
    /// It runs on the ranks' workspaces, and adds in a known order, so it must match the reference on any input.
    bool ownKernel = false;
    SumOrder order = SumOrder::ByRank;
    /// It needs the library set up in a way of its own, and so processes of its own.
    bool sole = false;
    bool byDefault = true;
    /// All ranks call it together, and get the same one.
    std::function<const Strategy&(Backend&, const Operands&)> choose;

    /// What runs for this call: itself, unless it chooses.
    const Strategy& resolve(Backend& backend, const Operands& call) const {
        return choose ? choose(backend, call) : *this;
    }
};

/// The strategies of the back end whose library has this name.
const std::vector<Strategy>& strategiesOver(std::string_view library);
/// Throws std::invalid_argument if there is none.
const Strategy& strategyNamed(std::string_view library, std::string_view name);

// A file each.
void libraryCollective(Backend& backend, const Operands& call);
void reduceScatterAllGather(Backend& backend, const Operands& call);
const Strategy& chooseBySize(Backend& backend, const Operands& call);

} // namespace ringside
