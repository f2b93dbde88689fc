#pragma once

#include "core/sweep/readiness.h"

namespace ringside {

/// The ready-check in lines, laid out for a fixed-width font.
Names readyReport(const Machines& machines);
std::string readyReportJson(const Machines& machines);
/// What a sweep would use, or why none can run.
std::string readyVerdict(const Machines& machines);

} // namespace ringside
