// The lines are invented, in the formats of NCCL's source.

#include "gpu/cuda/nccl_log.h"
#include "tests/gpu/support/thread_group.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace ringside {
namespace {

constexpr const char* overPeerAccess = "a:1:1 [0] NCCL INFO Channel 00/0 : 0[0] -> 1[1] via P2P/CUMEM/read\n";

/// What rank 0 makes of its log, when rank 1 has the other.
std::string choiceIn(const std::string& log, const std::string& ofOtherRank = {}) {
    const LibraryChoice choice = ThreadGroup::run(2, [&](RankGroup& group) {
                                     return NcclLogReader().choiceIn(group.rank() == 0 ? log : ofOtherRank, group);
                                 }).front();
    return fmt::format("{}; {}; {}; {}", choice.transport, choice.algorithm, choice.protocol, choice.channels);
}

} // namespace

TEST(NcclLog, EachVersionTellsWhatItCan) {
    EXPECT_EQ(choiceIn("AllReduce: 8192 Bytes -> Algo TREE proto LL128 channel{Lo..Hi}={2..9}\n", overPeerAccess),
              "peer access; TREE; LL128; 8");
    EXPECT_EQ(choiceIn("Channel 00 : 0[0] -> 1[1] via SHM/direct/direct\n8192 Bytes -> Algo 1 proto 2 time 9.5\n"),
              "host memory; RING; SIMPLE; 0");
    EXPECT_EQ(choiceIn("Channel 00 : 0[1000] -> 1[2000] via direct shared memory\n"), "host memory; ; ; 0");
    EXPECT_EQ(choiceIn("GPU 0 / HCA 1 connected via C2C link\n"), "; ; ; 0");
}

TEST(NcclLog, TheConnectionsOfEveryRankCount) {
    EXPECT_EQ(choiceIn(overPeerAccess, "Channel 00/0 : 1[1] -> 2[0] [send] via NET/IB/0/GDRDMA\n"),
              "peer access + network; ; ; 0");
}

TEST(NcclLog, TheSwitchIsATransportOfItsOwn) {
    EXPECT_EQ(choiceIn("AllReduce: 8192 Bytes -> Algo NVLS proto SIMPLE channel{Lo..Hi}={0..15}\n", overPeerAccess),
              "NVLink switch; NVLS; SIMPLE; 16");
    EXPECT_EQ(choiceIn("AllReduce [Symmetric]: 64 Bytes -> Kernel AllReduce_AGxLLMC_R nchannels 1 nthreads 512\n"),
              "NVLink switch; SYMMETRIC; AllReduce_AGxLLMC_R; 1");
}

TEST(NcclLog, TwoCollectivesCanChooseDifferently) {
    EXPECT_EQ(choiceIn("ReduceScatter: 64 Bytes -> Algo RING proto LL128 channel{Lo..Hi}={0..3}\n"
                       "AllGather: 64 Bytes -> Algo RING proto LL channel{Lo..Hi}={0..1}\n",
                       overPeerAccess),
              "peer access; RING; LL128 + LL; 4");
}

} // namespace ringside
