// What `doctor` and a sweep make of a machine that claims more than it can do.

#include "tests/support/stand_in_fixture.h"

#include <filesystem>

namespace ringside {
namespace {

class TrialOnStandIn : public StandInTest {
protected:
    void expectBrokenPeerAccess(const std::string& cause) const {
        const auto namesIt = AllOf(HasSubstr("peer access is broken: " + cause), HasSubstr("ACS"), HasSubstr("IOMMU"));
        EXPECT_THAT(run({"doctor"}).out, AllOf(namesIt, HasSubstr("with our kernels through host memory"),
                                               HasSubstr("NCCL_SHM: NCCL uses no peer access")));
        EXPECT_THAT(sweep({"--tokens", "1"}).err, namesIt);
        EXPECT_EQ(countWith("ok"), 7);
        EXPECT_EQ(cells(points().take(Rows{0, 5}), "strategy variant transport"),
                  "NCCL,NCCL_P2P_DISABLE=1,host memory;RING,NCCL_P2P_DISABLE=1,host memory");
        EXPECT_THAT(problemText(open("run")), HasSubstr("peer access was turned off"));
    }
};

} // namespace

TEST_F(TrialOnStandIn, PeerWritesThatVanishAreNamedAndTheSweepGoesOnWithoutThem) {
    standIn = "gpus=2 peerWritesVanish=1";
    expectBrokenPeerAccess("the round trip through peer access failed");
    EXPECT_THAT(sweep({"--resume"}).err, HasSubstr("Finished 7 of 7"));
}

TEST_F(TrialOnStandIn, PeerAccessThatOnlyHangsNcclIsNamedToo) {
    standIn = "gpus=2 ncclHangsOnPeerAccess=1";
    expectBrokenPeerAccess("NCCL's all-reduce fails with it");
}

TEST_F(TrialOnStandIn, AVariantThatInsistsOnBrokenPeerAccessFailsWithoutATimeOut) {
    standIn = "gpus=2 peerWritesVanish=1";
    sweep({"--tokens", "1", "--strategies", "NCCL", "--env", "NCCL_P2P_DISABLE=1,0"}, 1);
    EXPECT_EQ(cells(points(), "variant status"), "NCCL_P2P_DISABLE=1,ok;NCCL_P2P_DISABLE=0,failed");
    EXPECT_THAT(std::string(points()["reason"].text(1)), HasSubstr("not attempted, since peer access is broken"));
}

TEST_F(TrialOnStandIn, WhenNcclDoesNotStartOnlyOurKernelsAreReadyAndResumeTriesTheRestAgain) {
    standIn = "gpus=2 ncclStarts=0";
    EXPECT_THAT(run({"doctor"}).out, AllOf(HasSubstr("Ready           ONESHOT, ONESHOT_PULL, TWOSHOT, RING\n"),
                                           HasSubstr("Not ready on GPUs"), HasSubstr("ncclCommInitRank failed"),
                                           Not(HasSubstr("peer access is broken"))));
    EXPECT_THAT(run({"doctor", "--json"}).out, testing::ContainsRegex(R"("cuda": \{\s+"ready": false)"));
    sweep({"--tokens", "1", "--strategies", "NCCL,RING"}, 1);
    EXPECT_EQ(cells(points(), "strategy status"), "NCCL,failed;RING,ok");
    standIn = "gpus=2";
    sweep({"--resume"});
    EXPECT_EQ(cells(points(), "strategy status"), "RING,ok;NCCL,ok");
}

TEST_F(TrialOnStandIn, ASlowFirstStartIsNotBlamedOnPeerAccess) {
    standIn = "gpus=2";
    environment = {"RINGSIDE_STAND_IN_COLD=" + write("cold", "")};
    EXPECT_THAT(run({"doctor"}).out,
                AllOf(HasSubstr("with our kernels through peer access"), Not(HasSubstr("is broken"))));
    EXPECT_FALSE(std::filesystem::exists(pathOf("cold")));
}

TEST_F(TrialOnStandIn, KernelsThatHaveNoMemoryToMeetInAreNotReady) {
    standIn = "gpus=2 peerAccess=0 hostMemoryPins=0";
    EXPECT_THAT(run({"doctor"}).out,
                HasSubstr("Cannot run      ONESHOT, ONESHOT_PULL, TWOSHOT, RING: the ranks cannot share pinned"));
    standIn = "gpus=2 ipcOpens=0";
    EXPECT_THAT(run({"doctor"}).out, HasSubstr("go through host memory, since cudaIpcOpenMemHandle failed"));
}

TEST_F(TrialOnStandIn, WhatTheTrialTurnsOffDoesNotClashWithAStrategy) {
    standIn = "gpus=2 peerWritesVanish=1";
    EXPECT_THAT(sweep({"--tokens", "1", "--strategies", "NCCL_SHM"}).err, HasSubstr("peer access is broken"));
    EXPECT_EQ(countWith("ok"), 1);
}

TEST_F(TrialOnStandIn, AGpuThatNothingIsBuiltForIsNamedAndCanBeLeftOut) {
    // The GPUs are sm_69, sm_70, and so on, and no toolkit builds the kernels for the first.
    standIn = "gpus=4 architecture=69";
    EXPECT_THAT(run({"doctor"}).out,
                AllOf(HasSubstr("Cannot run      GPU 0 is sm_69, and this build has kernels for sm_7"),
                      HasSubstr("Using CPU ranks")));
    standIn = "gpus=8 architecture=69";
    EXPECT_THAT(run({"sweep", "--dry-run", "--gpus", "6,7"}).err, HasSubstr("Using CUDA with NCCL on 2 GPUs"));
}

TEST_F(TrialOnStandIn, TheQuickPresetIsAllOkWhateverThePeerAccessAndWithAnotherMpirunOnThePath) {
    std::filesystem::permissions(write("conda/mpirun", "#!/bin/sh\nexit 255\n"), std::filesystem::perms::owner_all);
    environment = {"PATH=" + pathOf("conda") + ":" + qgetenv("PATH").toStdString()};
    EXPECT_THAT(run({"doctor"}).out, AllOf(HasSubstr("Ready           NCCL"), HasSubstr("Ready           MPI")));
    // Without peer access there is no NCCL_SYMMETRIC.
    for (const auto& [peers, strategies] :
         {std::pair{"peerAccess=1", 8}, {"peerAccess=0", 7}, {"peerWritesVanish=1", 7}}) {
        standIn = std::string("gpus=2 operationUs=1000 ") + peers;
        std::filesystem::remove_all(pathOf("run"));
        sweep({"--preset", "quick"});
        EXPECT_EQ(points().rowCount(), 9 * strategies) << peers;
        EXPECT_EQ(countWith("ok"), 9 * strategies) << peers;
    }
}

} // namespace ringside
