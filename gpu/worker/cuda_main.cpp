#include "core/data/vocabulary.h"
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
