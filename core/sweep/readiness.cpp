#include "core/sweep/readiness.h"

#include "core/data/numbers.h"
#include "core/data/units.h"
#include "core/data/value.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostKernelRanks = 8;

/// 27 for NCCL 2.27.
double ncclMinor(const Machine& machine) {
    const auto found = machine.versions.find("nccl");
    const Names parts = split(found == machine.versions.end() ? "" : found->second, '.');
    return parts.size() > 1 ? parseNumber(parts[1]) : unknown;
}

/// Empty if every GPU reaches every other one of its host.
std::string peerObstacle(const Machine& machine) {
    for (std::size_t from = 0; from < machine.gpuStates.size(); ++from) {
        const std::vector<bool>& access = machine.gpuStates[from].peerAccess;
        for (std::size_t to = 0; to < access.size(); ++to) {
            if (to != from % access.size() && !access[to]) {
                return fmt::format("GPU {} has no peer access to GPU {}", from % access.size(), to);
            }
        }
    }
    return {};
}

bool mayHaveNvls(const Machine& machine) {
    return std::ranges::all_of(machine.gpuStates, [](const GpuState& gpu) {
        return gpu.architecture >= 90 && (isOneOf("NVLink", gpu.links) || without(gpu.links, {""}).empty());
    });
}

using Verdict = std::pair<std::string, std::string>;

Verdict peerVerdict(const Machine& machine) {
    if (machine.hosts.size() > 1 && machine.ranksPerHost < 2) {
        return {"it needs all ranks on one host", "give the first host two or more slots"};
    }
    const std::string obstacle = peerObstacle(machine);
    return {obstacle, obstacle.empty() ? ""
                                       : "choose GPUs that reach each other with --gpus; GeForce drivers give no peer "
                                         "access, and ACS or an IOMMU can block it"};
}

Verdict verdictOn(const Machine& machine, const std::string& strategy) {
    const std::string newer = "put a newer libnccl.so.2 first in LD_LIBRARY_PATH";
    const bool symmetric = strategy == "NCCL_SYMMETRIC";
    if (const int needed = symmetric ? 27 : 20;
        isOneOf(strategy, machine.soleStrategies) && ncclMinor(machine) < needed) {
        return {fmt::format("it needs NCCL 2.{}, and this is {}", needed, machine.versions.at("nccl")), newer};
    }
    if (symmetric || contains(strategy, "SHOT")) {
        return peerVerdict(machine);
    }
    if (!isOneOf(strategy, machine.defaultStrategies) &&
        (machine.environment.contains("NCCL_ALGO") || machine.environment.contains("NCCL_PROTO"))) {
        return {"NCCL_ALGO or NCCL_PROTO is already set", "unset them"};
    }
    if (strategy.starts_with("NCCL_NVLS") && !mayHaveNvls(machine)) {
        return {"NVLS needs GPUs of sm_90 or later on an NVLink switch", "use RING or TREE"};
    }
    if (strategy.starts_with("NCCL_NVLS") && !strategy.ends_with("SIMPLE")) {
        return {"NCCL has NVLS only with the Simple protocol", "use NCCL_NVLS_SIMPLE"};
    }
    return {};
}

} // namespace

Machine machineFor(const Machines& machines, std::string_view backend, const std::vector<std::uint64_t>& gpus) {
    // Naming GPUs is asking for them.
    return withGpus(chooseMachine(backend == "auto" && !gpus.empty() ? "cuda" : backend, machines.host, machines.cuda),
                    gpus);
}

std::vector<StrategyReadiness> strategyReadiness(const Machine& machine) {
    const std::string blocked = obstacleOf(machine);
    std::vector<StrategyReadiness> all;
    for (const std::string& strategy : machine.strategies) {
        const auto [obstacle, advice] =
            blocked.empty() ? verdictOn(machine, strategy) : Verdict(blocked, adviceFor(machine));
        all.push_back({machine.backend, strategy, obstacle, advice});
    }
    return all;
}

std::string adviceFor(const Machine& machine) {
    static const std::vector<Verdict> remedies{
        {"no NVIDIA driver", "install the driver; in a container, pass the GPUs in with --gpus all"},
        {"the driver supports", "update the driver, or build with an older CUDA Toolkit"},
        {"without the CUDA Toolkit", "install CUDA 12 or later, and build again"},
        {"NCCL was not found", "install libnccl2; a PyTorch environment has one in nvidia/nccl/lib"},
        {"NCCL is older", "put a newer libnccl.so.2 first in LD_LIBRARY_PATH"},
        {"mpirun was not found", "on Debian and Ubuntu, that is the package openmpi-bin"},
        {"needs two GPUs", "check CUDA_VISIBLE_DEVICES, or add a host with --hostfile"},
        {"hosts", "check that ssh reaches each host without a password, and that each has the same Open MPI"},
    };
    const std::string obstacle = obstacleOf(machine);
    const auto found =
        std::ranges::find_if(remedies, [&](const Verdict& remedy) { return contains(obstacle, remedy.first); });
    return found == remedies.end() ? "" : found->second;
}

Names machineWarnings(const Machines& machines) {
    constexpr std::uint64_t leastSharedBytes = std::uint64_t{512} << 20U;
    const Machine& cuda = machines.cuda;
    Names warnings;
    if (const std::uint64_t shared = machines.host.freeSharedMemoryBytes;
        machines.host.cores > 0 && shared < leastSharedBytes) {
        warnings.push_back(
            fmt::format("/dev/shm has {} free, which NCCL or MPI may run out of; in Docker, pass --shm-size=1g",
                        formatBytes(static_cast<double>(shared))));
    }
    for (std::size_t gpu = 0; gpu < cuda.gpuStates.size(); ++gpu) {
        if (!cuda.gpuStates[gpu].processes.empty()) {
            warnings.push_back(
                fmt::format("GPU {} is in use, which will disturb the times; leave it out with --gpus", gpu));
        }
    }
    if (unionOf({}, cuda.gpus).size() > 1) {
        warnings.emplace_back(
            "the GPUs are of different models, so the slowest sets the pace; choose alike ones with --gpus");
    }
    if (cuda.gpus.size() > mostKernelRanks) {
        warnings.push_back(
            fmt::format("ONESHOT, ONESHOT_PULL and TWOSHOT take up to {} ranks, all on one host", mostKernelRanks));
    }
    return warnings;
}

} // namespace ringside
