#include "core/sweep/machine/topology.h"

#include "core/catalog/strategies.h"
#include "core/sweep/machine/nccl_settings.h"

#include <fmt/core.h>

namespace ringside {
namespace {

struct GpuPair {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    bool peerAccess = false;
    std::string link;
};

std::vector<GpuPair> pairsOf(const Machine& machine, std::size_t ranks) {
    const std::vector<GpuState>& gpus = machine.gpuStates;
    const std::size_t used = std::min(ranks, gpus.size());
    std::vector<GpuPair> pairs;
    for (std::size_t from = 0; from < used; ++from) {
        const std::size_t onHost = gpus[from].peerAccess.size();
        for (std::size_t place = 0; place < onHost; ++place) {
            if (const std::size_t to = from - from % onHost + place; to != from && to < used) {
                pairs.push_back(
                    {gpus[from].number, gpus[to].number, gpus[from].peerAccess[place], gpus[from].links.at(place)});
            }
        }
    }
    return pairs;
}

} // namespace

std::string peerObstacle(const Machine& machine, std::size_t ranks) {
    if (machine.sharedGpu) {
        return "the ranks share one GPU";
    }
    for (const GpuPair& pair : pairsOf(machine, ranks)) {
        if (!pair.peerAccess) {
            return fmt::format("GPU {} has no peer access to GPU {}", pair.from, pair.to);
        }
    }
    if (!machine.trial.peerFault.empty()) {
        return "peer access is broken";
    }
    return disablesPeerAccess(machine.environment) ? fmt::format("{} is set", peerAccessSwitch) : "";
}

std::string claimedPeerAccess(const Machine& machine, std::size_t ranks) {
    const std::vector<GpuPair> pairs = pairsOf(machine, ranks);
    if (pairs.empty()) {
        return {};
    }
    if (std::ranges::all_of(pairs, &GpuPair::peerAccess)) {
        return "all";
    }
    return std::ranges::any_of(pairs, &GpuPair::peerAccess) ? "some" : "none";
}

bool usesPeerAccess(const Machine& machine, std::size_t ranks) {
    return machine.trial.peerFault.empty() && !disablesPeerAccess(machine.environment) &&
           std::ranges::any_of(pairsOf(machine, ranks), &GpuPair::peerAccess);
}

std::string interconnectOf(const Machine& machine, std::size_t ranks) {
    Names kinds;
    for (const GpuPair& pair : pairsOf(machine, ranks)) {
        // NVLink always gives peer access.
        if (pair.link.empty() && pair.peerAccess) {
            return {};
        }
        addOnce(kinds, pair.link == "NVLink" ? "NVLink" : "PCIe");
    }
    std::ranges::sort(kinds);
    return join(kinds, " + ");
}

std::string corruptionWarning(const Machine& machine, std::size_t ranks, std::string_view strategy,
                              const Variables& variables) {
    // Without peer access, data takes PCIe even between GPUs that have an NVLink.
    if (!usesLl128(strategy) || (peerObstacle(machine, ranks).empty() && !disablesPeerAccess(variables) &&
                                 !contains(interconnectOf(machine, ranks), "PCIe"))) {
        return {};
    }
    return "NCCL leaves LL128 off without NVLink, since it can corrupt data there even after a check has passed";
}

} // namespace ringside
