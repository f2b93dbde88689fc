#include "gpu/collectives/strategies/strategy.h"
#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"
#include "gpu/cuda/nccl_setup.h"
#include "gpu/worker/program.h"

#include <cstdlib>

namespace ringside {
namespace {

void probe(Machine& machine) {
    // By name, since the rest of the environment can hold secrets.
    for (const char* name :
         {"CUDA_VISIBLE_DEVICES", "NCCL_ALGO", "NCCL_PROTO", "NCCL_P2P_DISABLE", "NCCL_P2P_LEVEL", "NCCL_SHM_DISABLE",
          "NCCL_NVLS_ENABLE", "NCCL_MIN_NCHANNELS", "NCCL_MAX_NCHANNELS", "NCCL_NTHREADS", "NCCL_BUFFSIZE",
          "NCCL_CUMEM_ENABLE", "NCCL_WIN_ENABLE", "NCCL_SYM_KERNEL"}) {
        if (const char* value = std::getenv(name)) {
            machine.environment[name] = value;
        }
    }
    const CudaSystem system = probeCuda();
    machine.versions["cuda_runtime"] = system.runtimeVersion;
    machine.versions["cuda_driver"] = system.driverVersion;
    if (system.gpus.empty()) {
        return;
    }
    for (const Gpu& gpu : system.gpus) {
        machine.gpus.push_back(gpu.name);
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
