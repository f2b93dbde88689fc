#pragma once

#include "core/io/input.h"

namespace ringside {

/// What Dynamo's perf.sh writes to deployment_config.json. Everything is unknown where there is no such file.
struct Deployment {
    /// Such as "dynamo disaggregated prefill tp1 dp2 + decode tp4 dp1".
    std::string label;
    /// Such as "dynamo_disaggregated".
    std::string kindAndMode;
    std::string model;
    double isl = unknown;
    double osl = unknown;
    double gpus = unknown;
};

/// Reads the nearest config in or above the summary's folder.
Deployment findDeployment(const Input& summary, Problems& problems);

} // namespace ringside
