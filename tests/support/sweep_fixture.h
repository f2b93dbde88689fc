#pragma once

#include "tests/support/program.h"

namespace ringside {

/// Real sweeps on CPU ranks under mpirun, into the folder "run".
class SweepTest : public ScratchTest {
protected:
    Names sweepWith(const Names& flags) const {
        Names arguments{"sweep", "-o", pathOf("run")};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return arguments;
    }

    /// Waits for the first point, and returns the ranks.
    std::vector<pid_t> ranksAtWork(const Program& sweep) const {
        EXPECT_TRUE(eventually([this] { return contains(contentOf(pathOf("run/points.jsonl")), "\n"); }));
        return ranksUnder(sweep.id());
    }

    Table points() const { return open("run").datasets.at(0)->table; }
    std::size_t countWith(const char* status) const {
        return Filter::equal("status", status).apply(points(), points().allRows()).size();
    }
};

} // namespace ringside
