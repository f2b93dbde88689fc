#include "core/sweep/machine/nccl_settings.h"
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

GpuState stateOf(std::size_t number, const CudaSystem& system, const Nvml& nvml) {
    const Gpu& gpu = system.gpus[number];
    const GpuSlot slot = nvml.slotOf(gpu.uuid);
    GpuState state{.uuid = gpu.uuid,
                   .architecture = gpu.architecture,
                   .totalBytes = gpu.totalBytes,
                   .processes = nvml.computeProcesses(gpu.uuid),
                   .peerAccess = gpu.peerAccess,
                   .number = number,
                   .busId = slot.busId,
                   .numaNode = slot.numaNode,
                   .fastestPcie = {slot.mostPcieGeneration, slot.mostPcieWidth}};
    if (const std::optional<std::uint64_t> free = nvml.freeBytes(gpu.uuid)) {
        state.freeBytes = static_cast<std::int64_t>(*free);
    }
    for (const Gpu& other : system.gpus) {
        state.links.push_back(nvml.linkBetween(gpu.uuid, other.uuid));
    }
    return state;
}

void probe(Machine& machine) {
    machine.environment = ncclSettings();
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
        machine.environment["CUDA_VISIBLE_DEVICES"] = visible;
    }
    machine.oldestArchitecture = oldestBuiltArchitecture();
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
    for (std::size_t number = 0; number < system.gpus.size(); ++number) {
        machine.gpus.push_back(system.gpus[number].name);
        machine.gpuStates.push_back(stateOf(number, system, nvml));
    }

    machine.architecture = "sm" + std::to_string(system.gpus.front().architecture);
    machine.versions["nccl"] = Nccl::load().version();
}

} // namespace
} // namespace ringside

int main(int argc, char** argv) {
    using namespace ringside;
    return runWorker({"cuda", cudaLibrary, probe, makeCudaBackend, setUpNccl}, std::span(argv, argc));
}
