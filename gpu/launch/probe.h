#pragma once

#include "core/sweep/machine.h"

#include <QString>

namespace ringside {

/// Both back ends, as their workers find this machine.
struct Machines {
    Machine host;
    Machine cuda;
};

/// The worker program of a back end, which stands beside the application.
QString workerPath(const std::string& backend);
/// Empty if Open MPI is not installed.
QString mpirunPath();

/// Asks each worker. Blocks while a driver starts, which can take seconds; any thread may call it.
Machines probeMachines();

} // namespace ringside
