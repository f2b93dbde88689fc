#pragma once

#include "core/sweep/machine/machine.h"

namespace ringside {

/// Both back ends, as their workers find them.
struct Machines {
    Machine host;
    Machine cuda;
};

/// The one that the back end's name chooses, with the numbered GPUs. Throws an Error if it cannot run.
Machine machineFor(const Machines& machines, std::string_view backend, const std::vector<std::uint64_t>& gpus,
                   bool shareGpu = false);

struct StrategyReadiness {
    std::string backend;
    std::string strategy;
    /// Empty if nothing that can be seen beforehand keeps it from running.
    std::string obstacle;
    Message advice;
};

/// On so many ranks, by what the workers report. A step that failed in a trial does not count here.
StrategyReadiness readinessOf(const Machine& machine, const std::string& strategy, std::size_t ranks);
/// Of every strategy on all GPUs, with what the machine's trial has found.
std::vector<StrategyReadiness> strategyReadiness(const Machine& machine);

/// What to try about `obstacleOf` it; empty if we know of nothing.
Message adviceFor(const Machine& machine);
/// What will make a sweep fail or its times poor, each with what to try.
Messages machineWarnings(const Machines& machines);

} // namespace ringside
