#include "tests/support/stand_in_fixture.h"

#include <filesystem>

namespace ringside {
namespace {

class SharedGpuOnStandIn : public StandInTest {
protected:
    SharedGpuOnStandIn() { standIn = "gpus=1"; }
};

} // namespace

TEST_F(SharedGpuOnStandIn, OneGpuIsOfferedItAndRunsEveryDefaultStrategy) {
    EXPECT_THAT(run({"doctor"}).out, AllOf(HasSubstr("though not the speed of links, with --share-gpu"),
                                           HasSubstr("share that one with --share-gpu")));
    EXPECT_THAT(run({"doctor", "--share-gpu"}).out, HasSubstr("Using CUDA with NCCL on one shared Invented GPU"));
    sweep({"--share-gpu", "--ranks", "3", "--tokens", "1"});
    EXPECT_EQ(countWith("ok"), 7);
    EXPECT_EQ(cells(points().take(Rows{0, 5}), "device variant strategy transport"),
              "one shared Invented GPU,shared GPU,NCCL,network;one shared Invented GPU,shared GPU,RING,one GPU");
    EXPECT_THAT(sweep({"--resume"}).err, HasSubstr("Finished 7 of 7"));
    EXPECT_THAT(run({"sweep", "--plan", pathOf("run"), "--dry-run"}).err, HasSubstr("all ranks share one GPU"));
}

TEST_F(SharedGpuOnStandIn, EveryViewSaysSo) {
    sweep({"--share-gpu", "--tokens", "1,2", "--trials", "2", "--strategies", "NCCL,RING"});
    for (const char* view : {"strategy-map", "heatmap", "regret", "curves", "boxplot", "determinism", "tuning"}) {
        EXPECT_THAT(run({"table", view, pathOf("run")}).out, HasSubstr("one shared Invented GPU")) << view;
        ASSERT_EQ(run({"plot", view, pathOf("run"), "--hide", "notes", "-o", pathOf("figure.svg")}).status, 0) << view;
        EXPECT_THAT(contentOf(pathOf("figure.svg")), HasSubstr("shared")) << view;
    }
    ASSERT_EQ(run({"report", pathOf("run"), "-o", pathOf("report.html")}).status, 0);
    EXPECT_THAT(contentOf(pathOf("report.html")), HasSubstr("not the times of several GPUs"));
}

TEST_F(SharedGpuOnStandIn, NothingTakesItsTimesForThoseOfSeveralGpus) {
    const Names grid{"--tokens", "1,2", "--hidden", "128", "--strategies", "NCCL,ONESHOT"};
    ASSERT_EQ(run(sweepWith(unionOf(grid, {"--share-gpu"}))).status, 0);
    for (const auto& file : std::filesystem::directory_iterator(pathOf("run"))) {
        EXPECT_NE(file.path().extension(), ".csv");
    }
    for (const char* format : {"json", "trtllm", "nccl-tuner"}) {
        EXPECT_THAT(
            run({"tune", pathOf("run"), "--format", format}).err,
            HasSubstr("nothing to put in a table of the format " + std::string(format) + ": times on a shared GPU"));
    }
    EXPECT_THAT(run({"table", "what-if", examplePath("invented-aicb.csv"), pathOf("run")}).err,
                HasSubstr("Times on a shared GPU are left out"));

    standIn = "gpus=2";
    ASSERT_EQ(run(unionOf({"sweep", "-o", pathOf("two")}, grid)).status, 0);
    EXPECT_EQ(run({"compare", pathOf("two"), pathOf("run"), "--fail-over", "10"}).status, 2);
    EXPECT_THAT(run({"sweep", "-o", pathOf("two"), "--resume", "--share-gpu"}).err, HasSubstr("cannot be resumed"));
}

TEST_F(SharedGpuOnStandIn, WhatContradictsItIsRefused) {
    standIn = "gpus=2";
    for (const auto& [flag, value, cause] : {std::tuple{"--backend", "host", "share-gpu: CPU ranks"},
                                             {"--gpus", "0,1", "share one GPU, and 2 are named"},
                                             {"--ranks", "9", "at most 8"}}) {
        EXPECT_THAT(sweep({"--share-gpu", flag, value}, 2).err, HasSubstr(cause));
    }
}

} // namespace ringside
