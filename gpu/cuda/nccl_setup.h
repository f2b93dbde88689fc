#pragma once

#include "gpu/collectives/backend.h"

// NCCL_SYMMETRIC and NCCL_<ALGO>_<PROTO> ask NCCL for one kernel, and it may run another without a word: the first
// always, the others before 2.24. So a survey reads in its log what it ran, in processes that time nothing.
namespace ringside {

/// Sets NCCL's variables for the options. NCCL reads them once, so this must come first in a process.
void setUpNccl(const BackendOptions& options);

/// Why the installed NCCL cannot serve the strategy; empty if it can.
std::string ncclVersionObstacle(std::string_view soleStrategy);

/// What NCCL has logged since the last call. Only rank 0 logs its choices, and only in a survey.
std::string takeNcclLog();

/// What NCCL ran in place of the strategy, by the last choice in its log; empty if it ran the strategy.
std::string substitutionIn(std::string_view log, std::string_view soleStrategy);

} // namespace ringside
