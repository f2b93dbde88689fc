#pragma once

#include "core/read/input.h"

#include <map>

namespace ringside {

/// What aiperf's line for each request says of the measured ones.
struct AiperfRequests {
    /// By our column, such as `ttft_ms`, `tok_s_user` or `osl`.
    std::map<std::string, std::vector<double>, std::less<>> samples;
    double errors = 0;
    std::size_t warmUps = 0;
    /// From the first start to the last end.
    double seconds = unknown;
};

AiperfRequests readAiperfRequests(const Input& records, Problems& problems);

/// The samples of a run, read from its records when they are first asked for. There are none if the records do not
/// have `requests` of them, since a later run may have written over the file.
Samples samplesInRecords(File records, double requests, double meanLatencyMs);

} // namespace ringside
