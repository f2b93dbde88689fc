#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"
#include "gpu/worker/program.h"

namespace ringside {
namespace {

void probe(Machine& machine) {
    const CudaSystem system = probeCuda();
    machine.versions["cuda_runtime"] = system.runtimeVersion;
    machine.versions["cuda_driver"] = system.driverVersion;
    if (system.gpus.empty()) {
        return;
    }
    for (const Gpu& gpu : system.gpus) {
        machine.gpus.push_back(gpu.name);
    }
    machine.device = join(unionOf({}, machine.gpus), " + ");
    machine.architecture = "sm" + std::to_string(system.gpus.front().architecture);
    machine.versions["nccl"] = Nccl::load().version();
}

} // namespace
} // namespace ringside

int main(int argc, char** argv) {
    using namespace ringside;
    return runWorker({"cuda", cudaLibrary, probe, makeCudaBackend}, std::span(argv, argc));
}
