#pragma once

#include "core/sweep/machine/machine.h"
#include "gpu/collectives/backend.h"

namespace ringside {

/// What sets the two worker programs apart.
struct WorkerKind {
    const char* backend;
    const char* library;
    /// Adds the device and its versions. Throws if the back end cannot run.
    void (*probe)(Machine&);
    std::unique_ptr<Backend> (*makeBackend)(RankGroup&, const BackendOptions&);
    /// Called while the process has one thread; may be null.
    void (*setUp)(const BackendOptions&) = nullptr;
};

/// The `main` of a worker. `--probe` reports the machine; `--job JSON` measures, as one rank under mpirun.
/// Events go to standard output, and all else to standard error.
int runWorker(const WorkerKind& kind, std::span<char*> arguments);

} // namespace ringside
