#include "core/sweep/trial_result.h"

#include "core/data/vocabulary.h"

#include <fmt/core.h>

namespace ringside {

std::string PcieLink::text() const {
    return generation < 0 || width < 0 ? "" : fmt::format("Gen{} x{}", generation, width);
}

std::string TrialResult::fault() const {
    // AUTO depends on every step.
    return faultFor("AUTO");
}

std::string TrialResult::faultFor(std::string_view strategy) const {
    if (!startFault.empty()) {
        return fmt::format("in the trial, {} ranks did not start: {}", ranks, startFault);
    }
    if (!libraryFault.empty() && !isOwnKernel(strategy)) {
        return fmt::format("in the trial, the library's all-reduce failed on {} ranks: {}", ranks, libraryFault);
    }
    if (!kernelFault.empty() && (isOwnKernel(strategy) || strategy == "AUTO")) {
        return fmt::format("in the trial, our kernels failed on {} ranks: {}", ranks, kernelFault);
    }
    return {};
}

std::string TrialResult::advice() const {
    return adviceFor("AUTO");
}

std::string TrialResult::adviceFor(std::string_view strategy) const {
    if (contains(faultFor(strategy), silence)) {
        return "try again, since the first start after an installation can be slow; a sweep waits for --timeout";
    }
    if (!startFault.empty()) {
        return "check that this mpirun starts other MPI programs, and that no GPU is held in exclusive mode";
    }
    if (!libraryFault.empty() && !isOwnKernel(strategy)) {
        return "check the free space in /dev/shm and the NCCL_ and OMPI_MCA_ variables; with NCCL_DEBUG=WARN, NCCL "
               "tells more in a sweep's worker.log";
    }
    return kernelFault.empty() ? "" : "look for Xid errors in the kernel's log, and choose other GPUs with --gpus";
}

Names TrialResult::warnings() const {
    Names warnings;
    if (!peerFault.empty()) {
        warnings.push_back(fmt::format(
            "peer access is broken: {}. Sweeps go through host memory instead, as the variant NCCL_P2P_DISABLE=1, and "
            "your own jobs will need that variable too. To mend it, turn off ACS and the IOMMU in the firmware, or "
            "boot with iommu=pt",
            peerFault));
    }
    if (!ipcFailure.empty()) {
        warnings.push_back(
            fmt::format("our kernels go through host memory, since {}; in Docker, pass --ipc=host", ipcFailure));
    }
    if (!fault().empty()) {
        warnings.push_back(fmt::format("{}; {}", fault(), advice()));
    }
    return warnings;
}

} // namespace ringside
