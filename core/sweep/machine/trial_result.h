#pragma once

#include "core/base/message.h"
#include "core/base/strings.h"
#include "core/sweep/plan/variables.h"

#include <cstdint>

namespace ringside {

/// Both numbers are negative if the driver does not tell.
struct PcieLink {
    std::int64_t generation = -1;
    std::int64_t width = -1;

    /// "Gen4 x16"; empty if it is unknown.
    std::string text() const;
};

/// What real ranks found when they started, made a round trip with our kernels, and called the library once.
struct TrialResult {
    /// How the fault of a step begins if the step did not end in time.
    static constexpr std::string_view silence = "no answer came";

    /// 0 if there was no trial.
    std::uint64_t ranks = 0;
    /// The plan's variables that it was made with.
    Variables variables;

    // Each is empty if its step passed.
    std::string startFault;
    std::string kernelFault;
    std::string libraryFault;
    /// What went wrong while peer access was on. If it is set, all else is what was found with peer access off.
    std::string peerFault;

    /// Empty if our kernels did not run.
    std::string kernelTransport;
    /// Why they could not be set up, which skips their points and is no fault.
    std::string kernelObstacle;
    /// Why they went through host memory, if the GPUs reach each other and the processes could not share their memory.
    std::string ipcFailure;
    /// Of each rank's GPU, under load.
    std::vector<PcieLink> links;
    /// What the ranks and mpirun printed in the launches that failed.
    Names log;

    /// The first of the steps' faults, in words; empty if all passed.
    std::string fault() const;
    /// Likewise, among the steps that the strategy depends on.
    std::string faultFor(std::string_view strategy) const;
    /// What to try about `fault()`, and about `faultFor(strategy)`.
    Message advice() const;
    Message adviceFor(std::string_view strategy) const;
    /// Each fault, broken peer access too, with what to try.
    Messages warnings() const;
};

} // namespace ringside
