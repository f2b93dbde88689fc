#pragma once

#include "tests/support/sweep_fixture.h"

namespace ringside {

/// Real sweeps under mpirun, whose CUDA worker is linked to the stand-ins. Nothing here runs on a GPU.
class StandInTest : public SweepTest {
protected:
    StandInTest();

    /// Runs the application on the invented machine that `standIn` describes.
    Outcome run(const Names& arguments) const;
    /// A sweep of small tensors into "run", which must end with this exit status.
    Outcome sweep(const Names& flags, int status = 0) const;

    /// As RINGSIDE_STAND_IN takes it.
    std::string standIn;
    /// Each as NAME=VALUE.
    Names environment;
};

} // namespace ringside
