#include "core/sweep/machine.h"

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/parallel.h"
#include "core/data/value.h"
#include "core/data/vocabulary.h"

#include <fstream>

namespace ringside {
namespace {

std::string cudaObstacle(const Machine& cuda) {
    if (!cuda.obstacle.empty()) {
        return cuda.obstacle;
    }
    return cuda.gpus.size() < 2 ? fmt::format("it needs two GPUs, and finds {}", cuda.gpus.size()) : "";
}

/// A container may be granted less time than the cores that it sees.
double coresInQuota() {
    std::string quota;
    std::string period;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    return std::ceil(parseNumber(quota) / parseNumber(period));
}

} // namespace

void describeProcessor(Machine& machine) {
    machine.cores = static_cast<std::size_t>(std::fmin(static_cast<double>(usableCores()), coresInQuota()));
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; machine.processor.empty() && std::getline(info, line);) {
        if (line.starts_with("model name")) {
            machine.processor = split(line, ':').back();
        }
    }
}

std::string deviceOf(const Machine& machine, std::size_t ranks) {
    Names used;
    for (std::size_t gpu = 0; gpu < std::min(ranks, machine.gpus.size()); ++gpu) {
        addOnce(used, machine.gpus[gpu]);
    }
    return machine.backend == "host" ? std::string(cpuDevice) : join(used, " + ");
}

Machine chooseMachine(std::string_view backend, const Machine& host, const Machine& cuda) {
    const std::string obstacle = cudaObstacle(cuda);
    if (backend != "host" && obstacle.empty()) {
        return cuda;
    }
    if (backend == "cuda") {
        throw Error("the CUDA back end cannot run: {}", obstacle);
    }
    if (!host.obstacle.empty()) {
        throw Error("the CPU back end cannot run: {}", host.obstacle);
    }
    return host;
}

std::string explainChoice(const Machine& chosen, const Machine& cuda) {
    if (chosen.backend == "cuda") {
        return fmt::format("Using CUDA with NCCL on {} ({}).", countOf(chosen.gpus.size(), "GPU"),
                           deviceOf(chosen, chosen.gpus.size()));
    }
    const std::string obstacle = cudaObstacle(cuda);
    return fmt::format("Using CPU ranks over MPI on {}.{}", countOf(chosen.cores, "core"),
                       obstacle.empty() ? "" : " CUDA cannot run: " + obstacle + ".");
}

std::string crowdingWarning(const Machine& machine, std::size_t ranks) {
    if (ranks <= machine.cores) {
        return {};
    }
    return fmt::format("{} ranks shared {}, so the times include waiting for a core", ranks,
                       countOf(machine.cores, "core"));
}

} // namespace ringside
