#pragma once

#include "gpu/collectives/backend.h"

// NCCL tells only in its log how it carries out a call, and logging slows it down. So a survey reads the log, in
// processes that time nothing.
namespace ringside {

/// Sets NCCL's variables for the options. NCCL reads them once, so this must come first in a process.
void setUpNccl(const BackendOptions& options);

/// Why the installed NCCL cannot serve the strategy; empty if it can.
std::string ncclVersionObstacle(std::string_view soleStrategy);

/// What NCCL has logged since the last call, which is nothing outside a survey.
std::string takeNcclLog();

} // namespace ringside
