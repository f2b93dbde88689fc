#include "core/sweep/machine/machine.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/value.h"
#include "core/catalog/statuses.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <utility>

namespace ringside {
namespace {

/// A container may be granted less time than the cores that it sees.
double coresInQuota() {
    std::string quota;
    std::string period;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    return std::ceil(parseNumber(quota) / parseNumber(period));
}

std::uint64_t availableMemory() {
    std::ifstream info("/proc/meminfo");
    std::uint64_t kibibytes = 0;
    for (std::string name; info >> name;) {
        if (name == "MemAvailable:" && info >> kibibytes) {
            break;
        }
    }
    return kibibytes << 10U;
}

/// Keeps what differs between hosts in sight, as "a / b".
void mergeText(std::string& all, const std::string& one) {
    if (!contains(" / " + all + " / ", " / " + one + " / ")) {
        all = join({all, one}, " / ");
    }
}

std::size_t gpusOnEachHost(const Machine& machine) {
    return machine.gpus.size() / std::max<std::size_t>(machine.hosts.size(), 1);
}

/// Keeps the numbered GPUs of each host, as far as it has ranks for them, and their links to each other.
void keepGpus(Machine& machine, std::vector<std::uint64_t> numbers) {
    const std::size_t each = gpusOnEachHost(machine);
    for (const std::uint64_t number : numbers) {
        if (number >= each) {
            throw Error("gpus: there is no GPU {}; they are numbered 0 to {}", number, each - 1);
        }
        if (std::ranges::count(numbers, number) > 1) {
            throw Error("gpus: GPU {} is listed twice, and each rank needs its own", number);
        }
    }
    machine.ranksPerHost = std::min(machine.ranksPerHost, numbers.size());
    numbers.resize(machine.ranksPerHost > 0 ? machine.ranksPerHost : numbers.size());
    const Names names = std::exchange(machine.gpus, {});
    const std::vector<GpuState> states = std::exchange(machine.gpuStates, {});
    for (std::size_t first = 0; first < names.size(); first += each) {
        for (const std::uint64_t number : numbers) {
            machine.gpus.push_back(names[first + number]);
            GpuState& kept = machine.gpuStates.emplace_back(states.at(first + number));
            const std::vector<bool> peerAccess = std::exchange(kept.peerAccess, {});
            const Names links = std::exchange(kept.links, {});
            for (const std::uint64_t other : numbers) {
                kept.peerAccess.push_back(peerAccess.at(other));
                kept.links.push_back(links.at(other));
            }
        }
    }
    machine.architecture = fmt::format("sm{}", machine.gpuStates.front().architecture);
}

} // namespace

void describeComputer(Machine& machine) {
    machine.freeMemoryBytes = availableMemory();
    std::error_code error;
    const std::uintmax_t shared = std::filesystem::space("/dev/shm", error).available;
    machine.freeSharedMemoryBytes = error ? 0 : shared;
    machine.cores = static_cast<std::size_t>(std::fmin(static_cast<double>(usableCores()), coresInQuota()));
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; machine.processor.empty() && std::getline(info, line);) {
        if (line.starts_with("model name")) {
            machine.processor = split(line, ':').back();
        }
    }
}

Machine joinHosts(const std::vector<Machine>& hosts) {
    const std::size_t gpusEach =
        std::ranges::min(hosts, {}, [](const Machine& host) { return host.gpus.size(); }).gpus.size();
    Machine all = hosts.front();
    all.hosts.clear();
    all.gpus.clear();
    all.gpuStates.clear();
    all.obstacle.clear();
    for (const Machine& host : hosts) {
        all.hosts.push_back(host.hosts.at(0));
        if (all.obstacle.empty() && !host.obstacle.empty()) {
            all.obstacle = fmt::format("on {}, {}", all.hosts.back(), host.obstacle);
        }
        for (const auto least :
             {&Machine::cores, &Machine::ranksPerHost, &Machine::freeMemoryBytes, &Machine::freeSharedMemoryBytes}) {
            all.*least = std::min(all.*least, host.*least);
        }
        mergeText(all.processor, host.processor);
        for (const auto& [library, version] : host.versions) {
            mergeText(all.versions[library], version);
        }
        std::copy_n(host.gpus.begin(), gpusEach, std::back_inserter(all.gpus));
        std::copy_n(host.gpuStates.begin(), gpusEach, std::back_inserter(all.gpuStates));
    }
    return all;
}

Machine withGpus(Machine machine, std::vector<std::uint64_t> numbers) {
    if (machine.backend != "cuda" || machine.sharedGpu) {
        return machine;
    }
    if (numbers.empty()) {
        numbers.resize(gpusOnEachHost(machine));
        std::iota(numbers.begin(), numbers.end(), 0);
    }
    keepGpus(machine, numbers);
    if (machine.gpus.size() < 2) {
        throw Error("gpus: an all-reduce needs two, and has {}", machine.gpus.size())
            .with({Remedy::planSetting("put all ranks on one", "share-gpu")});
    }
    return machine;
}

Machine withGpusAt(Machine machine, const std::vector<std::uint64_t>& places) {
    const std::vector<PcieLink> links = std::exchange(machine.trial.links, {});
    for (const std::uint64_t place : places) {
        machine.trial.links.push_back(place < links.size() ? links[place] : PcieLink());
    }
    keepGpus(machine, places);
    return machine;
}

Machine withSharedGpu(Machine machine, const std::vector<std::uint64_t>& numbers) {
    if (!machine.hosts.empty()) {
        throw Error("share-gpu: the ranks cannot share a GPU and be spread over hosts");
    }
    if (numbers.size() > 1) {
        throw Error("share-gpu: the ranks share one GPU, and {} are named", numbers.size());
    }
    machine.sharedGpu = true;
    if (!machine.gpus.empty()) {
        keepGpus(machine, {numbers.empty() ? 0 : numbers.front()});
    }
    return machine;
}

std::string deviceOf(const Machine& machine, std::size_t ranks) {
    Names used;
    for (std::size_t gpu = 0; gpu < std::min(ranks, machine.gpus.size()); ++gpu) {
        addOnce(used, machine.gpus[gpu]);
    }
    if (machine.sharedGpu) {
        return "one shared " + join(used, "");
    }
    return machine.backend == "host" ? std::string(cpuDevice) : join(used, " + ");
}

std::string obstacleOf(const Machine& machine) {
    if (!machine.obstacle.empty() || machine.backend != "cuda") {
        return machine.obstacle;
    }
    if (machine.gpus.size() < (machine.sharedGpu ? 1 : 2)) {
        return fmt::format("it needs {}, and finds {}", machine.sharedGpu ? "a GPU" : "two GPUs", machine.gpus.size());
    }
    for (const GpuState& gpu : machine.gpuStates) {
        if (gpu.architecture < machine.oldestArchitecture) {
            return fmt::format("GPU {} is sm_{}, and this build has kernels for sm_{} and later", gpu.number,
                               gpu.architecture, machine.oldestArchitecture);
        }
    }
    return {};
}

Machine chooseMachine(std::string_view backend, const Machine& host, const Machine& cuda) {
    const std::string obstacle = obstacleOf(cuda);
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

Message explainChoice(const Machine& chosen, const Machine& cuda) {
    const std::string hosts = chosen.hosts.empty()
                                  ? ""
                                  : fmt::format(" Hosts: {}, with {} on each.", join(chosen.hosts, ", "),
                                                countOf(chosen.ranksPerHost, "rank"));
    if (chosen.sharedGpu) {
        return fmt::format("Using CUDA with NCCL on {}.", deviceOf(chosen, 1));
    }
    if (chosen.backend == "cuda") {
        return fmt::format("Using CUDA with NCCL on {} ({}).{}", countOf(chosen.gpus.size(), "GPU"),
                           deviceOf(chosen, chosen.gpus.size()), hosts);
    }
    const std::string obstacle = obstacleOf(cuda);
    Message choice(fmt::format("Using CPU ranks over MPI on {}.{}{}", countOf(chosen.cores, "core"), hosts,
                               obstacle.empty() ? "" : " CUDA cannot run: " + obstacle + "."));
    if (cuda.obstacle.empty() && cuda.gpus.size() == 1) {
        choice.remedies = {Remedy::planSetting("let the ranks share that one", "share-gpu")};
    }
    return choice;
}

std::string crowdingWarning(const Machine& machine, std::size_t ranks) {
    ranks = machine.ranksPerHost > 0 ? std::min(ranks, machine.ranksPerHost) : ranks;
    if (ranks <= machine.cores) {
        return {};
    }
    return fmt::format("{} ranks shared {}, so the times include waiting for a core", ranks,
                       countOf(machine.cores, "core"));
}

} // namespace ringside
