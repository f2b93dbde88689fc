#include "core/data/vocabulary.h"
#include "gpu/collectives/strategies/strategy.h"
#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"
#include "gpu/cuda/nccl_setup.h"
#include "gpu/cuda/nvml.h"
#include "gpu/worker/program.h"

#include <cstdlib>

namespace ringside {
namespace {

GpuState stateOf(const Gpu& gpu, const CudaSystem& system, const Nvml& nvml) {
    GpuState state{.uuid = gpu.uuid,
                   .architecture = gpu.architecture,
                   .totalBytes = gpu.totalBytes,
                   .processes = nvml.computeProcesses(gpu.uuid),
                   .peerAccess = gpu.peerAccess};
    if (const std::optional<std::uint64_t> free = nvml.freeBytes(gpu.uuid)) {
        state.freeBytes = static_cast<std::int64_t>(*free);
    }
    for (const Gpu& other : system.gpus) {
        state.links.push_back(nvml.linkBetween(gpu.uuid, other.uuid));
    }
    return state;
}

void probe(Machine& machine) {
    for (const std::string& name : unionOf({"CUDA_VISIBLE_DEVICES"}, ncclTuningVariables())) {
        if (const char* value = std::getenv(name.c_str())) {
            machine.environment[name] = value;
        }
    }
    const CudaSystem system = probeCuda();
    machine.versions["cuda_runtime"] = system.runtimeVersion;
    machine.versions["cuda_driver"] = system.driverVersion;
    if (system.gpus.empty()) {
        return;
    }
    const Nvml nvml;
    if (const std::string driver = nvml.driverVersion(); !driver.empty()) {
        machine.versions["driver"] = driver;
    }
    for (const Gpu& gpu : system.gpus) {
        machine.gpus.push_back(gpu.name);
        machine.gpuStates.push_back(stateOf(gpu, system, nvml));
    }

    machine.architecture = "sm" + std::to_string(system.gpus.front().architecture);
    machine.versions["nccl"] = Nccl::load().version();
}

} // namespace
} // namespace ringside

int main(int argc, char** argv) {
    using namespace ringside;
    const auto makeBackend = [](RankGroup& group, const BackendOptions& options) {
        return makeCudaBackend(group, options);
    };
    return runWorker({"cuda", cudaLibrary, probe, makeBackend, setUpNccl}, std::span(argv, argc));
}
