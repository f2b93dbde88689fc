#include "core/base/files.h"
#include "core/table/groups.h"
#include "tests/support/sweep_fixture.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>

namespace ringside {
namespace {

/// 112 points, which take some seconds.
const Names grid{"--tokens", "1..8", "--hidden", "1..8", "--budget", "0.03"};

class SweepFaults : public SweepTest {
protected:
    /// Does something to a sweep at work, and expects a readable run with nothing left behind.
    Outcome disturb(const std::function<void(pid_t launcher, const std::vector<pid_t>& ranks)>& fault) const {
        std::filesystem::remove_all(pathOf("run"));
        Program sweep(ringsidePath(), sweepWith(grid));
        const std::vector<pid_t> ranks = ranksAtWork(sweep);
        if (ranks.size() != 2) {
            throw Error("found {} ranks", ranks.size());
        }
        const std::vector<pid_t> all = processesUnder(sweep.id());
        const Names shared = sharedFilesOf(ranks.front());
        const std::string before = contentOf(pathOf("run/points.jsonl"));
        fault(sweep.id(), ranks);
        Outcome outcome = sweep.finish();

        EXPECT_TRUE(eventually([&all] { return areGone(all); }));
        EXPECT_THAT(shared, Not(testing::IsEmpty()));
        for (const std::filesystem::path file : shared) {
            EXPECT_FALSE(std::filesystem::exists(file.parent_path())) << file;
        }
        EXPECT_THAT(contentOf(pathOf("run/points.jsonl")), testing::StartsWith(before));
        EXPECT_EQ(countWith("ok"), points().rowCount());
        EXPECT_THAT(problemText(open("run")), HasSubstr("unfinished"));
        return outcome;
    }

    void expectResumeToComplete() const {
        const std::string before = contentOf(pathOf("run/points.jsonl"));
        const Outcome outcome = runRingside(sweepWith({"--resume"}));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(contentOf(pathOf("run/points.jsonl")), testing::StartsWith(before.substr(0, before.rfind('\n'))));
        EXPECT_EQ(points().rowCount(), 112);
        EXPECT_EQ(Groups(points(), {"tokens", "hidden", "strategy"}).size(), 112);
        EXPECT_EQ(cells(open("run/benchmark.tp2.host.csv").datasets.at(0)->table, "time_us"),
                  cells(points(), "time_us"));
    }
};

} // namespace

TEST_F(SweepFaults, EverySignalLeavesTheFinishedPointsAndNothingElse) {
    for (const auto& [number, status] : {std::pair{SIGINT, 130}, {SIGTERM, 130}, {SIGKILL, -1}}) {
        EXPECT_EQ(disturb([sent = number](pid_t launcher, const auto& /*ranks*/) { kill(launcher, sent); }).status,
                  status);
    }
}

TEST_F(SweepFaults, AKilledLauncherLeavesNoStoppedRankAndNoStoppedMpirun) {
    disturb([](pid_t launcher, const std::vector<pid_t>& ranks) {
        for (const pid_t process : processesUnder(launcher)) {
            if (process == ranks.back() || contentOf(fmt::format("/proc/{}/comm", process)) == "mpirun\n") {
                kill(process, SIGSTOP);
            }
        }
        kill(launcher, SIGKILL);
    });
    // As if the kill had come in the middle of a line.
    appendToFile(pathOf("run/points.jsonl"), R"({"device":"CPU","collec)");
    expectResumeToComplete();
}

TEST_F(SweepFaults, AFullDiskStopsTheSweepWhichResumesOnceThereIsRoom) {
    const Outcome outcome = disturb([this](pid_t launcher, const auto& /*ranks*/) {
        const rlim_t bytes = std::filesystem::file_size(pathOf("run/points.jsonl")) + 1000;
        const rlimit limit{bytes, bytes};
        ASSERT_EQ(prlimit(launcher, RLIMIT_FSIZE, &limit, nullptr), 0);
    });
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("points.jsonl: cannot write"), HasSubstr("sweep --resume")));
    expectResumeToComplete();
}

TEST_F(SweepFaults, TwoSweepsCannotShareAFolder) {
    disturb([this](pid_t launcher, const auto& /*ranks*/) {
        kill(launcher, SIGSTOP);
        for (const Names& flags : {Names{}, Names{"--resume"}}) {
            EXPECT_THAT(runRingside(sweepWith(flags)).err, HasSubstr("is being written by another sweep"));
        }
        kill(launcher, SIGKILL);
    });
}

TEST_F(SweepFaults, ResumeRefusesAnotherPlanAndMeasuresNothingTwice) {
    EXPECT_THAT(runRingside(sweepWith({"--resume"})).err, HasSubstr("holds no run to resume"));
    const Names small{"--resume", "--tokens", "1", "--hidden", "8", "--budget", "0.001"};
    ASSERT_EQ(runRingside(sweepWith(small)).status, 0);
    const std::string before = contentOf(pathOf("run/points.jsonl"));
    EXPECT_THAT(runRingside(sweepWith(small)).err, HasSubstr("Finished 7 of 7"));
    const Outcome other = runRingside(sweepWith({"--resume", "--tokens", "1,2"}));
    EXPECT_EQ(other.status, 2);
    EXPECT_THAT(other.err, HasSubstr("another plan: tokens was [1] and is now [1,2]"));
    EXPECT_EQ(contentOf(pathOf("run/points.jsonl")), before);
}

} // namespace ringside
