#pragma once

#include "core/sweep/machine/readiness.h"

namespace ringside {

/// The ready-check in lines, laid out for a fixed-width font.
Names readyReport(const Machines& machines, Wording inWords);
std::string readyReportJson(const Machines& machines, Wording inWords);
/// What a sweep would use, or why none can run.
Message readyVerdict(const Machines& machines);

} // namespace ringside
