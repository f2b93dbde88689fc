// The order of a GPU lane's loads and stores, which no result shows but which decides its speed.

#include "gpu/cuda/kernels/lane_program.h"
#include "gpu/cuda/kernels/launch.h"
#include "gpu/host/kernels/host_block.h"

#include <gmock/gmock.h>

namespace ringside {
namespace {

using testing::ElementsAre;

/// A block of one lane, whose peers' data has always arrived. It notes where it posts.
struct LoneThread : HostBlock {
    std::vector<const Pack*> posts;
    std::array<float, partialsPerLane> shared{};

    static unsigned warpLanes() { return 1; }
    static float exchange(float value, unsigned /*distance*/) { return value; }
    float* sharedFloats() { return shared.data(); }
    void postPack(Pack& to, const Pack& /*pack*/) { posts.push_back(&to); }
    static Pack pollPack(Pack& /*from*/) { return {}; }
};

using LoneBlock = LaneBlock<LoneThread, Float32, false, 4>;

/// The ranks whose targets `write` asks for, as rank 2 of 4.
template <typename Write>
std::vector<unsigned> ranksWrittenBy(Write write) {
    std::vector<unsigned> ranks;
    Pack target{};
    write(Peers{.rank = 2, .ranks = 4}, [&](unsigned rank) {
        ranks.push_back(rank);
        return &target;
    });
    return ranks;
}

Pack packOf(float value) {
    return roundToPack<Float32>({value, value, value, value});
}

} // namespace

TEST(LaneOrder, TwoShotStartsAtTheNextRank) {
    const std::array<Pack, 4> input{};
    const auto source = [&input](unsigned /*rank*/) { return input.data(); };
    EXPECT_THAT(ranksWrittenBy(
                    [&](const Peers& peers, auto target) { LoneBlock().scatter(input.data(), 4, 1, peers, target); }),
                ElementsAre(3, 0, 1));
    EXPECT_THAT(
        ranksWrittenBy([&](const Peers& peers, auto target) { HostBlock::scatter(input.data(), 4, 1, peers, target); }),
        ElementsAre(3, 0, 1));
    EXPECT_THAT(
        ranksWrittenBy([&](const Peers& peers, auto target) { LoneBlock().sumToAll({}, 1, peers, source, target); }),
        ElementsAre(3, 0, 1, 2));
}

TEST(LaneOrder, OneShotStartsAtTheNextRank) {
    Counters counters{};
    Peers peers{.counters = &counters, .rank = 2, .ranks = 4, .halfPacks = mostPeers};
    const std::size_t workspacePacks = peers.workspaceBytes(Signal::Sentinel) / sizeof(Pack);
    std::vector<Pack> workspaces(4 * workspacePacks);
    for (unsigned rank = 0; rank < 4; ++rank) {
        peers.workspaces.at(rank) = reinterpret_cast<std::byte*>(&workspaces[rank * workspacePacks]);
    }
    Pack data{};
    auto* bytes = reinterpret_cast<std::byte*>(&data);
    LoneBlock block;
    oneShotSentinel(block, peers, {.rows = 1, .hidden = 4, .input = bytes, .output = bytes}, {{0, 1}});
    std::vector<std::size_t> owners;
    std::ranges::transform(block.posts, std::back_inserter(owners), [&](const Pack* post) {
        return static_cast<std::size_t>(post - workspaces.data()) / workspacePacks;
    });
    // Then it empties its own three slots.
    EXPECT_THAT(owners, ElementsAre(3, 0, 1, 2, 2, 2));
}

TEST(LaneOrder, AFusionLoadsResidualAndGammaBeforeItWaitsAndReadsNothingBack) {
    std::array residual{packOf(1), packOf(1)};
    std::array gamma{packOf(5), packOf(5)};
    std::array<Pack, 2> stored{};
    std::array<Pack, 2> output{};
    const auto bytesOf = [](auto& packs) { return reinterpret_cast<std::byte*>(packs.data()); };
    const Operands call{.fusion = Fusion::Norm,
                        .rows = 1,
                        .hidden = 8,
                        .output = bytesOf(output),
                        .residual = bytesOf(residual),
                        .gamma = bytesOf(gamma),
                        .residualOutput = bytesOf(stored)};
    LoneThread thread;
    FusedRows<LoneThread, Float32>(thread, call).run({0, 2}, [&](unsigned /*at*/) {
        residual = gamma = stored = {packOf(NAN), packOf(NAN)};
        return packOf(2);
    });
    for (const Pack& pack : output) {
        EXPECT_THAT(unpack<Float32>(pack), testing::Each(testing::FloatNear(5, 1e-4F)));
    }
}

TEST(LaneOrder, TheRingTakesFewBlocks) {
    const Peers peers{.ranks = 4, .blocks = mostBlocks, .halfPacks = 1U << 21U};
    std::vector<unsigned> blocks;
    for (const PeerKernel kernel : {PeerKernel::Ring, PeerKernel::OneShotPull}) {
        forEachLaunch(kernel, peers, {.rows = 1024, .hidden = 4096}, lanesPerBlock,
                      [&](const KernelLaunch& launch) { blocks.push_back(launch.blocks()); });
    }
    EXPECT_THAT(blocks, ElementsAre(4, 128));
}

} // namespace ringside
