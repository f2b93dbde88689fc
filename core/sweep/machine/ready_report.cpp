#include "core/sweep/machine/ready_report.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/sweep/machine/stored_machine.h"

#include <nlohmann/json.hpp>

namespace ringside {
namespace {

std::string bytesText(std::uint64_t bytes) {
    return formatBytes(static_cast<double>(bytes));
}

std::string entry(std::string_view name, std::string_view text) {
    return fmt::format("  {:<16}{}", name, text);
}

void addComputer(const Machine& host, Names& lines) {
    if (host.cores == 0) {
        return;
    }
    lines.emplace_back(host.hosts.empty() ? "This machine" : "The smallest of " + join(host.hosts, ", "));
    lines.push_back(entry("Processor", join({host.processor, countOf(host.cores, "core")}, ", ")));
    lines.push_back(entry("Free memory", host.freeMemoryBytes > 0 ? bytesText(host.freeMemoryBytes) : "unknown"));
    lines.push_back(entry("Free /dev/shm", bytesText(host.freeSharedMemoryBytes)));
}

void addVersions(const Machines& machines, Names& lines) {
    lines.emplace_back("Software");
    Variables versions = machines.host.versions;
    versions.insert(machines.cuda.versions.begin(), machines.cuda.versions.end());
    for (const auto& [key, name] : {std::pair{"driver", "NVIDIA driver"},
                                    {"cuda_driver", "Driver's CUDA"},
                                    {"cuda_runtime", "CUDA runtime"},
                                    {"nccl", "NCCL"},
                                    {"mpi", "MPI"}}) {
        if (versions.contains(key)) {
            lines.push_back(entry(name, versions[key]));
        }
    }
    if (!machines.host.mpirun.empty()) {
        lines.push_back(entry("mpirun", machines.host.mpirun));
    }
    if (!machines.cuda.environment.empty()) {
        lines.push_back(entry("Variables", describeVariables(machines.cuda.environment)));
    }
}

/// Unknown for a GPU that took no part in the trial.
PcieLink pcieUnderLoad(const Machine& cuda, std::size_t gpu) {
    // On several hosts, the ranks may pass over some GPUs.
    return cuda.hosts.empty() && gpu < cuda.trial.links.size() ? cuda.trial.links[gpu] : PcieLink();
}

std::string describeSlot(const GpuState& gpu, const PcieLink& underLoad) {
    return join({gpu.busId.empty() ? "" : "bus " + gpu.busId,
                 gpu.numaNode < 0 ? "" : fmt::format("NUMA node {}", gpu.numaNode),
                 gpu.fastestPcie.text().empty() ? "" : "PCIe up to " + gpu.fastestPcie.text(),
                 underLoad.text().empty() ? "" : underLoad.text() + " under load"},
                ", ");
}

void addGpus(const Machine& cuda, Names& lines) {
    lines.emplace_back("GPUs");
    for (std::size_t at = 0; at < cuda.gpuStates.size(); ++at) {
        const GpuState& gpu = cuda.gpuStates[at];
        const std::string use =
            gpu.freeBytes < 0 ? bytesText(gpu.totalBytes) + ", use unknown"
                              : fmt::format("{} of {} free, {}", bytesText(gpu.freeBytes), bytesText(gpu.totalBytes),
                                            gpu.processes.empty() ? "idle" : "in use by " + join(gpu.processes, ", "));
        lines.push_back(entry(join({cuda.hosts.empty() ? "" : cuda.hosts[at * cuda.hosts.size() / cuda.gpus.size()],
                                    std::to_string(gpu.number)},
                                   " "),
                              fmt::format("{}, sm_{}, {}", cuda.gpus[at], gpu.architecture, use)));
        if (const std::string slot = describeSlot(gpu, pcieUnderLoad(cuda, at)); !slot.empty()) {
            lines.push_back(entry("", slot));
        }
    }
}

/// Of the first host.
void addPeerMatrix(const Machine& cuda, Names& lines) {
    const std::size_t count = std::min(cuda.gpuStates.front().peerAccess.size(), cuda.gpuStates.size());
    lines.emplace_back("Peer access, and the link");
    std::string heading;
    Names rows(count);
    for (std::size_t to = 0; to < count; ++to) {
        Names cells;
        for (std::size_t from = 0; from < count; ++from) {
            const GpuState& gpu = cuda.gpuStates[from];
            cells.push_back(from == to ? "-" : join({gpu.peerAccess.at(to) ? "yes" : "no", gpu.links.at(to)}, ", "));
        }
        const std::size_t width = std::max<std::size_t>(std::ranges::max(cells, {}, &std::string::size).size(), 5) + 2;
        heading += fmt::format("to {:<{}}", to, width - 3);
        for (std::size_t from = 0; from < count; ++from) {
            rows[from] += fmt::format("{:<{}}", cells[from], width);
        }
    }
    lines.push_back(entry("", trim(heading)));
    for (std::size_t from = 0; from < count; ++from) {
        lines.push_back(entry(fmt::format("from {}", from), trim(rows[from])));
    }
}

void addStrategies(const Machine& machine, const char* title, Wording inWords, Names& lines) {
    const auto addObstacle = [&lines](const std::string& what, const std::string& obstacle, const std::string& advice) {
        lines.push_back(entry("Cannot run", join({what, obstacle}, ": ")));
        if (!advice.empty()) {
            lines.push_back(entry("Try", advice));
        }
    };
    lines.emplace_back(title);
    if (const std::string obstacle = obstacleOf(machine); !obstacle.empty()) {
        addObstacle("", obstacle, inWords(adviceFor(machine)));
        return;
    }
    const TrialResult& trial = machine.trial;
    if (trial.ranks > 0 && trial.fault().empty()) {
        lines.push_back(entry(
            "Trial",
            fmt::format("passed on {} ranks{}", trial.ranks,
                        trial.kernelTransport.empty() ? "" : ", with our kernels through " + trial.kernelTransport)));
    }
    std::map<std::pair<std::string, std::string>, Names> alike;
    for (const StrategyReadiness& readiness : strategyReadiness(machine)) {
        alike[{readiness.obstacle, inWords(readiness.advice)}].push_back(readiness.strategy);
    }
    for (const auto& [verdict, strategies] : alike) {
        if (verdict.first.empty()) {
            lines.push_back(entry(trial.ranks > 0 ? "Ready" : "Not tried yet", join(strategies, ", ")));
        } else {
            addObstacle(join(strategies, ", "), verdict.first, verdict.second);
        }
    }
}

StoredJson gpusJson(const Machine& cuda) {
    StoredJson gpus = StoredJson::array();
    for (std::size_t at = 0; at < cuda.gpuStates.size(); ++at) {
        const GpuState& gpu = cuda.gpuStates[at];
        gpus.push_back({{"name", cuda.gpus[at]},
                        {"uuid", gpu.uuid},
                        {"architecture", fmt::format("sm{}", gpu.architecture)},
                        {"total_bytes", gpu.totalBytes},
                        {"free_bytes", gpu.freeBytes < 0 ? StoredJson() : StoredJson(gpu.freeBytes)},
                        {"processes", gpu.freeBytes < 0 ? StoredJson() : StoredJson(gpu.processes)}});
        gpus.back().update(storedSlot(gpu, pcieUnderLoad(cuda, at)));
    }
    return gpus;
}

StoredJson backendJson(const Machine& machine, Wording inWords) {
    StoredJson strategies = StoredJson::array();
    for (const StrategyReadiness& readiness : strategyReadiness(machine)) {
        strategies.push_back({{"name", readiness.strategy},
                              {"ready", readiness.obstacle.empty()},
                              {"reason", orNull(readiness.obstacle)},
                              {"advice", orNull(inWords(readiness.advice))}});
    }
    const std::string reason = join({obstacleOf(machine), machine.trial.fault()}, "; ");
    return {{"ready", reason.empty()},
            {"reason", orNull(reason)},
            {"advice", orNull(join({inWords(adviceFor(machine)), inWords(machine.trial.advice())}, "; "))},
            {"trial", storedTrial(machine.trial)},
            {"versions", machine.versions},
            {"strategies", strategies}};
}

} // namespace

Names readyReport(const Machines& machines, Wording inWords) {
    Names lines;
    addComputer(machines.host, lines);
    if (!machines.host.versions.empty()) {
        addVersions(machines, lines);
    }
    if (!machines.cuda.gpuStates.empty()) {
        addGpus(machines.cuda, lines);
    }
    if (machines.cuda.gpuStates.size() > 1) {
        addPeerMatrix(machines.cuda, lines);
    }
    addStrategies(machines.cuda, "Strategies on GPUs", inWords, lines);
    addStrategies(machines.host, "Strategies on CPU ranks", inWords, lines);
    for (const Message& warning : machineWarnings(machines)) {
        lines.push_back("Warning: " + inWords(warning) + ".");
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines;
}

std::string readyReportJson(const Machines& machines, Wording inWords) {
    Names warnings;
    std::ranges::transform(machineWarnings(machines), std::back_inserter(warnings), inWords);
    const Machine& host = machines.host;
    const auto ifProbed = [&host](std::uint64_t number) { return host.cores > 0 ? StoredJson(number) : StoredJson(); };
    return textOf({{"verdict", inWords(readyVerdict(machines))},
                   {"hosts", host.hosts},
                   {"processor", orNull(host.processor)},
                   {"cores", ifProbed(host.cores)},
                   {"free_memory_bytes", ifProbed(host.freeMemoryBytes)},
                   {"free_shared_memory_bytes", ifProbed(host.freeSharedMemoryBytes)},
                   {"gpus", gpusJson(machines.cuda)},
                   {"backends", {{"cuda", backendJson(machines.cuda, inWords)}, {"host", backendJson(host, inWords)}}},
                   {"warnings", warnings}},
                  2);
}

Message readyVerdict(const Machines& machines) {
    try {
        const Machine chosen = machineFor(machines, "auto", {});
        if (!chosen.trial.fault().empty()) {
            return fmt::format("Not ready on {}: {}.", chosen.backend == "cuda" ? "GPUs" : "CPU ranks",
                               chosen.trial.fault());
        }
        return explainChoice(chosen, machines.cuda);
    } catch (const Error& error) {
        return {fmt::format("No sweep can run, since {}.", error.what()), error.remedies()};
    }
}

} // namespace ringside
