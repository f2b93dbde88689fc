#include "core/sweep/readiness.h"

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/units.h"
#include "core/data/value.h"
#include "core/data/vocabulary.h"
#include "core/sweep/nccl_strategies.h"
#include "core/sweep/topology.h"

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

using Verdict = std::pair<std::string, std::string>;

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
        return {peerObstacle(machine, ranks), "choose GPUs that reach each other with --gpus; GeForce drivers give no "
                                              "peer access, and ACS or an IOMMU can block it"};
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
    return {corruption, corruption.empty() ? "" : "use LL or SIMPLE; --strategies still measures it, with a warning"};
}

Verdict verdictOn(const Machine& machine, const std::string& strategy, std::size_t ranks) {
    if (const std::string blocked = obstacleOf(machine); !blocked.empty()) {
        return {blocked, adviceFor(machine)};
    }
    if ((isOwnKernel(strategy) || strategy == symmetricStrategy) && machine.hosts.size() > 1 &&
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
        } else if (readiness.obstacle.empty() && isOwnKernel(strategy)) {
            readiness.obstacle = machine.trial.kernelObstacle;
        }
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
        {"two GPUs, and finds 1",
         "pass --share-gpu, which checks the results on one GPU, though not the speed of links"},
        {"this build has kernels", "leave that GPU out with --gpus; for sm_70, build with CUDA 12"},
        {"needs a GPU", "check CUDA_VISIBLE_DEVICES"},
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
    Names warnings = unionOf(cuda.trial.warnings(), machines.host.trial.warnings());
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
        warnings.push_back(fmt::format("ONESHOT, ONESHOT_PULL, TWOSHOT and RING take up to {} ranks, all on one host",
                                       mostKernelRanks));
    }
    return warnings;
}

} // namespace ringside
