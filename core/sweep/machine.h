#pragma once

#include "core/data/strings.h"

#include <map>

namespace ringside {

/// What one back end can do on this machine, as its worker reports it.
struct Machine {
    /// "host" or "cuda".
    std::string backend;
    /// Why the back end cannot run; empty if it can.
    std::string obstacle;

    /// "host" or "sm90", as in the CSV's name.
    std::string architecture;
    std::string processor;
    std::size_t cores = 0;
    Names gpus;
    Names strategies;
    Names defaultStrategies;
    /// Those that need the library set up in a way of their own, and so processes of their own.
    Names soleStrategies;
    std::map<std::string, std::string> versions;
    /// The variables that are set and that change what the library does.
    std::map<std::string, std::string> environment;
};

/// Fills in the processor and the number of cores.
void describeProcessor(Machine& machine);

/// The label of a result on so many ranks: "CPU", or the names of the GPUs that they use.
std::string deviceOf(const Machine& machine, std::size_t ranks);

/// Takes the CUDA back end if it is asked for, or for "auto" if it has two GPUs. Throws an Error if the choice cannot
/// run.
Machine chooseMachine(std::string_view backend, const Machine& host, const Machine& cuda);
/// Which back end was taken and why, in a sentence.
std::string explainChoice(const Machine& chosen, const Machine& cuda);

/// What makes times on this many ranks untrustworthy; empty if nothing does.
std::string crowdingWarning(const Machine& machine, std::size_t ranks);

} // namespace ringside
