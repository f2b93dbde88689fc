#include "core/sweep/machine/readiness.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/base/value.h"
#include "core/catalog/strategies.h"
#include "core/sweep/machine/nccl_strategies.h"
#include "core/sweep/machine/topology.h"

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

bool mayHaveNvls(const Machine& machine) {
    return std::ranges::all_of(machine.gpuStates, [](const GpuState& gpu) {
        return gpu.architecture >= 90 && (isOneOf("NVLink", gpu.links) || without(gpu.links, {""}).empty());
    });
}

using Verdict = std::pair<std::string, Message>;

/// For the strategies that have processes of their own.
Verdict verdictOnNcclSetting(const Machine& machine, const std::string& strategy, std::size_t ranks) {
    const bool symmetric = strategy == symmetricStrategy;
    if (const int needed = symmetric ? 27 : 20; ncclMinor(machine) < needed) {
        return {fmt::format("it needs NCCL 2.{}, and this is {}", needed, machine.versions.at("nccl")),
                "put a newer libnccl.so.2 first in LD_LIBRARY_PATH"};
    }
    if (symmetric && machine.sharedGpu) {
        return {peerObstacle(machine, ranks), "use NCCL"};
    }
    if (symmetric && !peerObstacle(machine, ranks).empty()) {
        return {peerObstacle(machine, ranks),
                Message("GeForce drivers give no peer access, and ACS or an IOMMU can block it",
                        {Remedy::planSetting("choose GPUs that reach each other", "gpus")})};
    }
    if (strategy == hostMemoryStrategy && !usesPeerAccess(machine, ranks)) {
        return {"NCCL uses no peer access here anyway", "use NCCL"};
    }
    for (const auto& [name, value] : variablesSetBy(strategy)) {
        if (machine.environment.contains(name)) {
            return {name + " is already set", "unset it, in nccl.conf too"};
        }
    }
    if (strategy.starts_with("NCCL_NVLS") && (!mayHaveNvls(machine) || machine.sharedGpu)) {
        return {"NVLS needs GPUs of sm_90 or later on an NVLink switch", "use RING or TREE"};
    }
    if (strategy.starts_with("NCCL_NVLS") && !strategy.ends_with("SIMPLE")) {
        return {"NCCL has NVLS only with the Simple protocol", "use NCCL_NVLS_SIMPLE"};
    }
    const std::string corruption = corruptionWarning(machine, ranks, strategy);
    return {corruption,
            corruption.empty()
                ? Message()
                : Message("use LL or SIMPLE",
                          {Remedy::planSetting("measure it all the same, under a warning,", "strategies", strategy)})};
}

Verdict verdictOn(const Machine& machine, const std::string& strategy, std::size_t ranks) {
    if (const std::string blocked = obstacleOf(machine); !blocked.empty()) {
        return {blocked, adviceFor(machine)};
    }
    if ((ownKernelNamed(strategy) || strategy == symmetricStrategy) && machine.hosts.size() > 1 &&
        machine.ranksPerHost < 2) {
        return {"it needs all ranks on one host", "give the first host two or more slots"};
    }
    return isOneOf(strategy, machine.soleStrategies) ? verdictOnNcclSetting(machine, strategy, ranks) : Verdict();
}

} // namespace

Machine machineFor(const Machines& machines, std::string_view backend, const std::vector<std::uint64_t>& gpus,
                   bool shareGpu) {
    if (gpus.empty() && !shareGpu) {
        return withGpus(chooseMachine(backend, machines.host, machines.cuda), {});
    }
    if (backend == "host") {
        throw Error("{}: CPU ranks use no GPU", shareGpu ? "share-gpu" : "gpus");
    }
    // Naming GPUs is asking for them. They are picked out first, since one that is left out may be too old.
    Machine cuda = machines.cuda;
    if (shareGpu) {
        cuda = withSharedGpu(cuda, gpus);
    } else if (!cuda.gpus.empty()) {
        cuda = withGpus(cuda, gpus);
    }
    return chooseMachine("cuda", machines.host, cuda);
}

StrategyReadiness readinessOf(const Machine& machine, const std::string& strategy, std::size_t ranks) {
    const auto [obstacle, advice] = verdictOn(machine, strategy, ranks);
    return {machine.backend, strategy, obstacle, advice};
}

std::vector<StrategyReadiness> strategyReadiness(const Machine& machine) {
    std::vector<StrategyReadiness> all;
    for (const std::string& strategy : machine.strategies) {
        StrategyReadiness& readiness = all.emplace_back(readinessOf(machine, strategy, machine.gpus.size()));
        if (const std::string fault = machine.trial.faultFor(strategy); !fault.empty()) {
            readiness.obstacle = fault;
            readiness.advice = machine.trial.adviceFor(strategy);
        } else if (readiness.obstacle.empty() && ownKernelNamed(strategy)) {
            readiness.obstacle = machine.trial.kernelObstacle;
        }
    }
    return all;
}

Message adviceFor(const Machine& machine) {
    static const std::vector<Verdict> remedies{
        {"no NVIDIA driver", "install the driver; in Docker, pass --gpus all"},
        {"the driver supports", "update the driver, or build with an older CUDA Toolkit"},
        {"without the CUDA Toolkit", "install CUDA 12 or later, and build again"},
        {"NCCL was not found",
         "install libnccl2, or put the nvidia/nccl/lib of a PyTorch environment in LD_LIBRARY_PATH"},
        {"NCCL is older", "put a newer libnccl.so.2 first in LD_LIBRARY_PATH"},
        {"mpirun was not found", "on Debian and Ubuntu, that is the package openmpi-bin"},
        {"two GPUs, and finds 1",
         Message("",
                 {Remedy::planSetting("check the results on one GPU, though not the speed of links,", "share-gpu")})},
        {"this build has kernels",
         Message("for sm_70, build with CUDA 12", {Remedy::planSetting("leave that GPU out", "gpus")})},
        {"needs a GPU", "check CUDA_VISIBLE_DEVICES"},
        {"needs two GPUs", Message("check CUDA_VISIBLE_DEVICES", {Remedy::planSetting("add a host", "hostfile")})},
        {"hosts", "check that ssh reaches each host without a password, and that each has the same Open MPI"},
    };
    const std::string obstacle = obstacleOf(machine);
    const auto found =
        std::ranges::find_if(remedies, [&](const Verdict& remedy) { return contains(obstacle, remedy.first); });
    return found == remedies.end() ? Message() : found->second;
}

Messages machineWarnings(const Machines& machines) {
    constexpr std::uint64_t leastSharedBytes = std::uint64_t{512} << 20U;
    const Machine& cuda = machines.cuda;
    Messages warnings = cuda.trial.warnings();
    addAll(warnings, machines.host.trial.warnings());
    if (const std::uint64_t shared = machines.host.freeSharedMemoryBytes;
        machines.host.cores > 0 && shared < leastSharedBytes) {
        warnings.emplace_back(
            fmt::format("/dev/shm has {} free, which NCCL or MPI may run out of; in Docker, pass --shm-size=1g",
                        formatBytes(static_cast<double>(shared))));
    }
    for (const GpuState& gpu : cuda.gpuStates) {
        if (!gpu.processes.empty()) {
            warnings.push_back({fmt::format("GPU {} is in use, which will disturb the times", gpu.number),
                                {Remedy::planSetting("leave it out", "gpus")}});
        }
    }
    if (unionOf({}, cuda.gpus).size() > 1) {
        warnings.push_back({"the GPUs are of different models, so the slowest sets the pace",
                            {Remedy::planSetting("choose alike ones", "gpus")}});
    }
    if (cuda.gpus.size() > mostKernelRanks) {
        warnings.emplace_back(
            fmt::format("our kernels ({}) take up to {} ranks, all on one host", listOwnKernels(), mostKernelRanks));
    }
    return warnings;
}

} // namespace ringside
