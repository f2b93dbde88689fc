#include "core/sweep/machine/trial_result.h"

#include "core/catalog/strategies.h"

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
    if (!libraryFault.empty() && !ownKernelNamed(strategy)) {
        return fmt::format("in the trial, the library's all-reduce failed on {} ranks: {}", ranks, libraryFault);
    }
    if (!kernelFault.empty() && (ownKernelNamed(strategy) || strategy == "AUTO")) {
        return fmt::format("in the trial, our kernels failed on {} ranks: {}", ranks, kernelFault);
    }
    return {};
}

Message TrialResult::advice() const {
    return adviceFor("AUTO");
}

Message TrialResult::adviceFor(std::string_view strategy) const {
    if (contains(faultFor(strategy), silence)) {
        return {"try again, since the first start after an installation can be slow",
                {Remedy::planSetting("let a sweep wait longer", "timeout")}};
    }
    if (!startFault.empty()) {
        return "check that this mpirun starts other MPI programs, and that no GPU is held in exclusive mode";
    }
    if (!libraryFault.empty() && !ownKernelNamed(strategy)) {
        return "check the free space in /dev/shm and the NCCL_ and OMPI_MCA_ variables; with NCCL_DEBUG=WARN, NCCL "
               "tells more in a sweep's worker.log";
    }
    return kernelFault.empty()
               ? Message()
               : Message("look for Xid errors in the kernel's log", {Remedy::planSetting("choose other GPUs", "gpus")});
}

Messages TrialResult::warnings() const {
    Messages warnings;
    if (!peerFault.empty()) {
        warnings.emplace_back(fmt::format(
            "peer access is broken: {}. Sweeps go through host memory instead, as the variant NCCL_P2P_DISABLE=1, and "
            "your own jobs will need that variable too. To mend it, turn off ACS and the IOMMU in the firmware, or "
            "boot with iommu=pt",
            peerFault));
    }
    if (!ipcFailure.empty()) {
        warnings.emplace_back(
            fmt::format("our kernels go through host memory, since {}; in Docker, pass --ipc=host", ipcFailure));
    }
    if (!fault().empty()) {
        warnings.emplace_back(fault() + "; " + advice().text, advice().remedies);
    }
    return warnings;
}

} // namespace ringside
