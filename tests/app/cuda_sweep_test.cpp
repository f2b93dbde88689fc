// Real sweeps under mpirun, whose CUDA worker is linked to the stand-ins. Nothing here runs on a GPU.

#include "tests/support/program.h"

#include <filesystem>

namespace ringside {
namespace {

class CudaSweepOnStandIn : public ScratchTest {
protected:
    CudaSweepOnStandIn() {
        // The application takes the workers that stand beside it.
        std::filesystem::copy_file(ringsidePath().toStdString(), pathOf("ringside"));
        std::filesystem::create_symlink(RINGSIDE_WORKER_ON_STAND_IN, pathOf("ringside-worker-cuda"));
        for (const std::string program : {"ringside-guard", "ringside-worker"}) {
            std::filesystem::create_symlink(
                std::filesystem::path(ringsidePath().toStdString()).replace_filename(program), pathOf(program));
        }
    }

    Table sweep(const Names& flags) const {
        Names arguments{"sweep", "-o", pathOf("run"), "--hidden", "32", "--budget", "0.001"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Outcome outcome = Program(QString::fromStdString(pathOf("ringside")), arguments).finish();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return open("run").datasets.at(0)->table;
    }
};

} // namespace

TEST_F(CudaSweepOnStandIn, TheDefaultStrategiesRunOverIpc) {
    const Table points = sweep({"--ranks", "3", "--tokens", "4", "--trials", "2"});
    EXPECT_EQ(cells(points, "strategy time_us batch_invariant"),
              "NCCL,250,false;RS_AG,500,false;ONESHOT,250,true;ONESHOT_PULL,250,true;TWOSHOT,250,true;AUTO,250,true;"
              "NCCL_SYMMETRIC,250,false");
    EXPECT_THAT(contentOf(pathOf("run/run.json")), HasSubstr("CUDA graphs"));
    EXPECT_THAT(contentOf(pathOf("run/benchmark.tp3.sm80.csv")), HasSubstr("3,bfloat16,256,4,32,TWOSHOT,NONE,250\n"));
}

TEST_F(CudaSweepOnStandIn, PinnedStrategiesGetTheirOwnProcessesAndEagerIsAVariant) {
    const Table points =
        sweep({"--ranks", "2", "--tokens", "1", "--eager", "--strategies", "NCCL_NVLS_SIMPLE,NCCL_TREE_LL,NCCL"});
    EXPECT_EQ(cells(points, "strategy status variant"),
              "NCCL,ok,eager;NCCL_NVLS_SIMPLE,skipped,eager;NCCL_TREE_LL,ok,eager");
    EXPECT_THAT(contentOf(pathOf("run/worker.log")),
                AllOf(HasSubstr("to confirm NCCL_TREE_LL\n"), HasSubstr("to measure NCCL_TREE_LL\n"),
                      Not(HasSubstr("to measure NCCL_NVLS"))));
    EXPECT_EQ(cells(open("run/benchmark.tp2.sm80.csv").datasets.at(0)->table, "variant"), "eager;eager");
}

TEST_F(CudaSweepOnStandIn, RanksTakeTheChosenGpus) {
    sweep({"--gpus", "3,1", "--tokens", "1", "--strategies", "NCCL,TWOSHOT", "--env", "NCCL_STAND_IN_TELLS=1"});
    EXPECT_THAT(contentOf(pathOf("run/worker.log")),
                AllOf(HasSubstr("rank 0 is on GPU 3"), HasSubstr("rank 1 is on GPU 1")));
    EXPECT_THAT(contentOf(pathOf("run/benchmark.tp2.sm83.csv")), HasSubstr("TWOSHOT"));
}

TEST_F(CudaSweepOnStandIn, TheDoctorShowsMemoryProcessesAndLinks) {
    const auto doctor = [this](const Names& arguments) {
        return Program(QString::fromStdString(pathOf("ringside")), arguments).finish().out;
    };
    EXPECT_THAT(doctor({"doctor"}),
                AllOf(HasSubstr("sm_80, 7 GiB of 8 GiB free, idle"), HasSubstr("in use by python (process 42)\n"),
                      testing::ContainsRegex("from 0 +- +yes, NVLink +yes, host bridge"),
                      HasSubstr("NVIDIA driver   1.2.3"), HasSubstr("NCCL            2.28.9"),
                      HasSubstr("NVLS needs GPUs of sm_90"), HasSubstr("GPU 2 is in use")));
    EXPECT_THAT(doctor({"doctor", "--json"}), AllOf(HasSubstr(R"("uuid": "GPU-00000000-0000-0000-0000-000000000003")"),
                                                    HasSubstr(R"("free_bytes": 7516192768)")));
}

} // namespace ringside
