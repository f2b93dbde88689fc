#include "gpu/worker/trial_steps.h"

#include "gpu/collectives/checks/exercise.h"
#include "gpu/collectives/strategies/strategy.h"
#include "gpu/worker/measure.h"

namespace ringside {
namespace {

Tried tryStart(Backend& backend) {
    Tried start{TrialStep::Start};
    for (const GpuReading& reading : backend.group().gather(backend.warmUp())) {
        start.links.push_back({reading.pcieGeneration, reading.pcieWidth});
    }
    return start;
}

/// Kernels that cannot be set up, as on several hosts, have an obstacle and not a fault.
Tried tryKernels(Backend& backend) {
    const std::string& obstacle = backend.peerObstacle();
    if (backend.hasFailedRoundTrip()) {
        return {TrialStep::Kernels, obstacle};
    }
    return {.step = TrialStep::Kernels,
            .transport = std::string(obstacle.empty() ? backend.kernelTransport() : ""),
            .obstacle = obstacle,
            .ipcFailure = backend.ipcFailure()};
}

/// A call that the library refuses is no fault, since the user's own variables may rule it out.
Tried tryLibrary(Backend& backend) {
    const Tensors tensors(backend, {.rows = 4, .hidden = 1024});
    if (!tensors.obstacle().empty()) {
        return {TrialStep::Library, tensors.obstacle()};
    }
    const Exercise exercise(tensors, Inputs::WholeNumbers, 0);
    exercise.load();
    if (!refusalOf(backend, [&] { libraryCollective(backend, tensors.call()); }).empty()) {
        return {TrialStep::Library};
    }
    const std::string mismatch = backend.group().firstComplaint(exercise.findMismatch());
    return {TrialStep::Library, mismatch.empty() ? "" : "the sum is wrong: " + mismatch};
}

} // namespace

void takeTrialSteps(Backend& backend, bool withKernels, const std::function<void(const Tried&)>& report) {
    // A rank that ran ahead could fail before a step's report is out, and that step would get the blame.
    const auto endStep = [&](const Tried& step) {
        report(step);
        if (step.fault.empty()) {
            backend.group().barrier();
        }
    };
    endStep(tryStart(backend));
    const Tried kernels = withKernels ? tryKernels(backend) : Tried{TrialStep::Kernels};
    endStep(kernels);
    if (kernels.fault.empty()) {
        report(tryLibrary(backend));
    }
}

} // namespace ringside
