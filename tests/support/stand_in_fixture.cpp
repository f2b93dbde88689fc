#include "tests/support/stand_in_fixture.h"

#include <filesystem>

namespace ringside {

StandInTest::StandInTest() {
    // The application takes the workers that stand beside it.
    std::filesystem::copy_file(ringsidePath().toStdString(), pathOf("ringside"));
    std::filesystem::create_symlink(RINGSIDE_WORKER_ON_STAND_IN, pathOf("ringside-worker-cuda"));
    for (const std::string program : {"ringside-guard", "ringside-worker"}) {
        std::filesystem::create_symlink(std::filesystem::path(ringsidePath().toStdString()).replace_filename(program),
                                        pathOf(program));
    }
}

Outcome StandInTest::run(const Names& arguments) const {
    Names words = unionOf(environment, {"RINGSIDE_STAND_IN=" + standIn, pathOf("ringside")});
    words.insert(words.end(), arguments.begin(), arguments.end());
    return Program("env", words).finish();
}

Outcome StandInTest::sweep(const Names& flags, int status) const {
    Names arguments = sweepWith({"--hidden", "32", "--budget", "0.001"});
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome;
}

} // namespace ringside
