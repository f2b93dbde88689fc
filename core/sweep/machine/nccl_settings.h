#pragma once

#include "core/base/strings.h"
#include "core/sweep/plan/variables.h"

namespace ringside {

/// Set to 1, it keeps NCCL off peer access, and our kernels too.
inline constexpr const char* peerAccessSwitch = "NCCL_P2P_DISABLE";

bool disablesPeerAccess(const Variables& variables);

/// The files from which NCCL takes variables that the environment lacks, in the order in which it reads them.
Names ncclConfigFiles();

/// The variables that change what NCCL runs, as it would find them in this process.
Variables ncclSettings(const Names& configFiles = ncclConfigFiles());

} // namespace ringside
