#pragma once

#include "core/data/strings.h"

// The canonical names of statuses, collectives and data types, and what follows from them.
namespace ringside {

namespace status {
inline constexpr std::string_view ok = "ok";
/// Not attempted.
inline constexpr std::string_view skipped = "skipped";
inline constexpr std::string_view failed = "failed";
/// Ran, with a wrong result.
inline constexpr std::string_view wrong = "wrong";
} // namespace status

/// The `device` of every measurement made on CPU ranks.
inline constexpr std::string_view cpuDevice = "CPU";

/// How the `variant` starts where all ranks ran on one GPU.
inline constexpr std::string_view sharedGpuVariant = "shared GPU";

inline constexpr std::string_view twoRanksHideOrder =
    "on 2 ranks the order of addition cannot show, because a + b is b + a; that takes 3 or more";

/// Whether it names a library's own choice of algorithm, such as "NCCL".
bool isLibraryStrategy(std::string_view strategy);
/// Whether, in a run of ours, it names one of our kernels. Other programs use some of the same names for theirs.
bool isOwnKernel(std::string_view strategy);
/// Whether it pins NCCL to the LL128 protocol, which is safe only over NVLink.
bool usesLl128(std::string_view strategy);

/// The environment variables that change what NCCL runs. No others are kept, since they can hold secrets.
const Names& ncclTuningVariables();
/// 22809 gives "2.28.9".
std::string ncclVersionOf(double code);

/// "all_gather_into_tensor" gives "all_gather". A name that we do not know is returned as it is.
std::string_view canonicalCollective(std::string_view name);
/// Bus bandwidth over algorithm bandwidth; unknown for a collective that we do not know.
double busFactor(std::string_view collective, double ranks);

/// "torch.half" gives "float16". A name that we do not know is returned as it is.
std::string_view canonicalDtype(std::string_view name);
double dtypeBytes(std::string_view dtype);

} // namespace ringside
