#pragma once

#include "core/base/strings.h"

namespace ringside {

/// The environment variables that change what NCCL runs. No others are kept, since they can hold secrets.
const Names& ncclTuningVariables();
/// 22809 gives "2.28.9".
std::string ncclVersionOf(double code);

} // namespace ringside
