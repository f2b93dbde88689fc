// Real sweeps on CPU ranks under mpirun.

#include "tests/support/sweep_fixture.h"

#include <csignal>
#include <filesystem>
#include <thread>

namespace ringside {
namespace {

/// Large enough that a sample has few calls, and so stays within a short timeout on a busy machine too.
constexpr const char* fourLargeSizes = "65536,66560,67584,68608";

class SweepCommand : public SweepTest {
protected:
    /// With MPI's library in a folder that has no mpirun beside it, and only `tools` on the PATH.
    std::string doctorWithMpiMoved() const {
        const std::string worker = ringsidePath().toStdString() + "-worker";
        std::filesystem::create_directories(pathOf("mpi/lib"));
        std::string libraryPath = pathOf("mpi/lib");
        for (const std::string& word : split(Program("ldd", {worker}).finish().out, ' ')) {
            if (const std::filesystem::path path = word; path.is_absolute() && contains(word, "/libmpi.so")) {
                std::filesystem::copy_file(path, pathOf("mpi/lib") / path.filename());
                // The copy may look for the libraries that it needs beside itself.
                libraryPath += ":" + path.parent_path().string();
            }
        }
        return Program("env", {"PATH=" + pathOf("tools"), "LD_LIBRARY_PATH=" + libraryPath,
                               ringsidePath().toStdString(), "doctor"})
            .finish()
            .out;
    }

    void expectOnePointLostTo(int signal, const char* timeout, const std::string& reason) const {
        Program sweep(ringsidePath(), sweepWith({"--tokens", "1,2,3,4,5,6,7,8", "--hidden", fourLargeSizes, "--timeout",
                                                 timeout, "--budget", "0.005"}));
        const std::vector<pid_t> ranks = ranksAtWork(sweep);
        ASSERT_EQ(ranks.size(), 2);
        kill(ranks[1], signal);
        const Outcome outcome = sweep.finish();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::ContainsRegex(reason));
        EXPECT_EQ(countWith("failed"), 1);
        EXPECT_EQ(countWith("ok"), 8 * 4 * 7 - 1);
        EXPECT_TRUE(eventually([&ranks] { return areGone(ranks); }));
    }
};

} // namespace

TEST_F(SweepCommand, MeasuresEveryStrategyInEveryTypeAndLabelsThemCpu) {
    const Outcome outcome = runRingside(
        sweepWith({"--tokens", "1,3", "--hidden", "1001", "--dtype", "bfloat16,float16,float32", "--budget", "0.001"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("Using CPU ranks"));
    EXPECT_EQ(open("run").datasets.size(), 1);
    EXPECT_EQ(countWith("ok"), 42);
    EXPECT_EQ(cells(points().take(Rows{0, 1}), "device strategy bytes"), "CPU,MPI,2002;CPU,RS_AG,2002");
    EXPECT_EQ(cells(points().take(Rows{0, 5}), "strategy transport"), "MPI,MPI;RING,shared memory");

    const std::string shared = "device ranks dtype bytes tokens hidden strategy time_us";
    EXPECT_EQ(cells(open("run/benchmark.tp2.host.csv").datasets.at(0)->table, shared), cells(points(), shared));
    EXPECT_THAT(contentOf(pathOf("run/benchmark.tp2.host.csv")), testing::StartsWith(sweepHeader));
    EXPECT_THAT(contentOf(pathOf("run/run.json")), AllOf(HasSubstr("\"format_version\": 1"), HasSubstr("Open MPI")));
    EXPECT_THAT(runRingside(sweepWith({})).err, HasSubstr("already holds"));
}

TEST_F(SweepCommand, MoreRanksThanCoresWorkAndWarnOnTheFigure) {
    Names arguments{"--cpu-list", std::to_string(sched_getcpu()), ringsidePath().toStdString()};
    std::ranges::copy(sweepWith({"--ranks", "3", "--tokens", "1", "--hidden", "100"}), std::back_inserter(arguments));
    ASSERT_EQ(Program("taskset", arguments).finish().status, 0);
    EXPECT_EQ(countWith("ok"), 7);
    for (const char* input : {"run", "run/benchmark.tp3.host.csv"}) {
        ASSERT_EQ(runRingside({"plot", "strategy-map", pathOf(input), "-o", pathOf("map.svg")}).status, 0);
        EXPECT_THAT(contentOf(pathOf("map.svg")), AllOf(HasSubstr("CPU ranks"), HasSubstr("3 ranks shared 1 core")))
            << input;
    }
}

TEST_F(SweepCommand, FusionsAndTheOtherCollectivesRunOnOddRanks) {
    const Outcome outcome =
        runRingside(sweepWith({"--ranks", "3", "--tokens", "5", "--hidden", "2880", "--budget", "0.001",
                               "--collectives", "all_reduce,all_gather,reduce_scatter,all_to_all", "--fusions",
                               "RESIDUAL_RMS_NORM,RESIDUAL_RMS_NORM_QUANT_FP8,RESIDUAL_RMS_NORM_QUANT_NVFP4"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(countWith("ok"), 3 * 7 + 3);
    EXPECT_EQ(cells(points().take(Rows{6, 7, 23}), "collective fusion strategy chosen conversion"),
              "all_reduce,RESIDUAL_RMS_NORM,AUTO,ONESHOT,;all_reduce,RESIDUAL_RMS_NORM_QUANT_FP8,MPI,,emulated;all_to_"
              "all,NONE,MPI,,");
    EXPECT_EQ(open("run/benchmark.tp3.host.csv").datasets.at(0)->table.rowCount(), 3 * 7);
    EXPECT_THAT(runRingside({"table", "heatmap", pathOf("run")}).err, HasSubstr("emulated in software"));
}

TEST_F(SweepCommand, TheDeterminismPresetEndsWithItsFindingAndTakesOtherFlags) {
    const Outcome outcome =
        runRingside(sweepWith({"--tokens", "1,8", "--preset", "determinism", "--ranks", "3", "--budget", "0.001"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(countWith("ok"), 14);
    EXPECT_EQ(cells(points().take(Rows{9, 10, 11, 12}),
                    "strategy trials repeatable rank_consistent batch_invariant max_abs_diff"),
              "ONESHOT,10,true,true,true,0;ONESHOT_PULL,10,true,true,true,0;TWOSHOT,10,true,true,true,0;RING,10,true,"
              "true,true,0");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("meant for 8 ranks"), HasSubstr("is not batch-invariant"),
                                   HasSubstr("ONESHOT_PULL: overhead mean")));
    ASSERT_EQ(runRingside({"plot", "determinism", pathOf("run"), "-o", pathOf("figure.svg")}).status, 0);
    EXPECT_THAT(contentOf(pathOf("figure.svg")),
                AllOf(HasSubstr(">not batch-invariant<"), HasSubstr("Hidden size 16384")));
}

TEST_F(SweepCommand, ATensorThatCannotFitIsSkippedAndTheSweepGoesOn) {
    EXPECT_EQ(runRingside(sweepWith({"--tokens", "1,268435456", "--hidden", "4096", "--strategies", "MPI"})).status, 0);
    EXPECT_EQ(cells(points(), "status"), "ok;skipped");
}

TEST_F(SweepCommand, ADryRunWritesNothing) {
    EXPECT_THAT(runRingside(sweepWith({"--dry-run", "--tokens", "1..4", "--hidden", "8"})).err, HasSubstr("21 points"));
    EXPECT_FALSE(std::filesystem::exists(pathOf("run")));
}

TEST_F(SweepCommand, ACrashedRankCostsOnePoint) {
    expectOnePointLostTo(SIGKILL, "60", "failed: rank . died of signal 9");
}

TEST_F(SweepCommand, AHungRankCostsOnePoint) {
    expectOnePointLostTo(SIGSTOP, "4",
                         "failed: (the ranks gave no answer|the kernel of rank . heard nothing from rank)");
}

TEST_F(SweepCommand, APointThatStallsAndThenWakesIsTheOneThatFails) {
    Program sweep(ringsidePath(), sweepWith({"--tokens", "1,2,3,4,5,6,7,8", "--hidden", fourLargeSizes, "--strategies",
                                             "MPI", "--timeout", "3"}));
    const std::vector<pid_t> ranks = ranksAtWork(sweep);
    ASSERT_EQ(ranks.size(), 2);
    // mpirun wakes a stopped rank before it kills it.
    kill(ranks[1], SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    const std::size_t before = points().rowCount();
    EXPECT_EQ(sweep.finish().status, 1);
    EXPECT_EQ(points()["status"].text(before), "failed");
    EXPECT_EQ(countWith("ok"), 8 * 4 - 1);
}

TEST_F(SweepCommand, EachValueOfAVariableIsMeasuredApartAndReachesTheRanks) {
    // Open MPI cannot start with a point-to-point layer that does not exist.
    const Outcome outcome =
        runRingside(sweepWith({"--tokens", "1", "--hidden", "8", "--strategies", "MPI", "--env", "OMPI_MCA_pml=ob1",
                               "--env", "OMPI_MCA_pml=$(none);x", "--env", "NCCL_NTHREADS=64,128"}));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(cells(points(), "variant status"),
              "NCCL_NTHREADS=64 OMPI_MCA_pml=ob1,ok;NCCL_NTHREADS=64 OMPI_MCA_pml=$(none);x,failed;"
              "NCCL_NTHREADS=128 OMPI_MCA_pml=ob1,ok;NCCL_NTHREADS=128 OMPI_MCA_pml=$(none);x,failed");
    EXPECT_EQ(cells(open("run/benchmark.tp2.host.env3.csv").datasets.at(0)->table, "variant"),
              "NCCL_NTHREADS=128 OMPI_MCA_pml=ob1");
}

TEST_F(SweepCommand, ASavedPlanRunsAndFlagsOverrideIt) {
    ASSERT_EQ(runRingside({"sweep", "--save-plan", pathOf("plan.json"), "--preset", "quick", "--tokens", "3",
                           "--hidden", "8", "--strategies", "MPI", "--launches", "2"})
                  .status,
              0);
    ASSERT_EQ(runRingside(sweepWith({"--hidden", "16", "--plan", pathOf("plan.json")})).status, 0);
    EXPECT_EQ(cells(points(), "tokens hidden strategy launch"), "3,16,MPI,1;3,16,MPI,2");
    EXPECT_THAT(runRingside({"sweep", "--plan", pathOf("run"), "--dry-run"}).err,
                AllOf(HasSubstr("tokens 3 x hidden 16"), HasSubstr("Needs 192 B")));
}

TEST_F(SweepCommand, ATerminalGetsABarInPlaceOfALineForEachPoint) {
    const std::string command =
        "'" + ringsidePath().toStdString() + "' '" + join(sweepWith({"--tokens", "1", "--hidden", "8"}), "' '") + "'";
    const Outcome outcome =
        Program("env", {"TERM=xterm", "script", "--quiet", "--command", command, "/dev/null"}).finish();
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("\r\x1b[K[##########--------------] 3/7, "),
                                   HasSubstr("\r\x1b[KFinished 7 of 7"), Not(HasSubstr("[3/7]"))));
}

TEST_F(SweepCommand, AnMpirunThatStartsSeparateRanksFailsTheTrial) {
    // Like that of another MPI, it starts the worker without joining it to any others.
    const std::string script =
        "#!/bin/sh\nwhile [ \"$2\" != --job ]; do shift; done\nPATH=" + qgetenv("PATH").toStdString() +
        " exec \"$@\"\n";
    std::filesystem::permissions(write("tools/mpirun", script), std::filesystem::perms::owner_all);
    EXPECT_THAT(doctorWithMpiMoved(),
                AllOf(HasSubstr("Not ready on CPU ranks"), HasSubstr("asked for 2 ranks, and MPI finds 1"),
                      Not(HasSubstr("Ready  "))));
}

TEST_F(SweepCommand, ARunKeepsItsStrategiesWhenItsPresetIsResumed) {
    const Names grid{"--preset", "quick", "--tokens", "1", "--hidden", "8"};
    ASSERT_EQ(runRingside(sweepWith(unionOf(grid, {"--strategies", "MPI,TWOSHOT"}))).status, 0);
    EXPECT_THAT(runRingside(sweepWith(unionOf(grid, {"--resume"}))).err, HasSubstr("Finished 2 of 2"));
}

TEST_F(SweepCommand, TheDoctorSaysWhatIsMissing) {
    const Outcome usual = runRingside({"doctor"});
    EXPECT_EQ(usual.status, 0);
    EXPECT_THAT(usual.out, AllOf(HasSubstr("Open MPI"), HasSubstr("Free /dev/shm"),
                                 HasSubstr("Ready           MPI, RS_AG"), HasSubstr("CUDA cannot run")));
    EXPECT_THAT(doctorWithMpiMoved(),
                AllOf(HasSubstr("mpirun was not found"), HasSubstr("openmpi-bin"), HasSubstr("No sweep can run")));
    EXPECT_THAT(runRingside({"doctor", "--hostfile", pathOf("none")}).err, HasSubstr("hostfile: " + pathOf("none")));
}

} // namespace ringside
