#include "gpu/worker/measure.h"
#include "tests/gpu/thread_group.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

/// Its clock counts calls: each takes 100 µs on rank 0, 200 µs on rank 1, and so on.
class ThreadBackend final : public Backend {
public:
    explicit ThreadBackend(RankGroup& group) : m_group(group) {}

    bool outOfMemory = false;

    std::string library() const override { return "THREADS"; }
    std::string obstacle(std::size_t /*elements*/, std::size_t /*deviceBytes*/,
                         std::size_t /*hostBytes*/) const override {
        return {};
    }
    Buffer allocate(std::size_t bytes) override {
        return {outOfMemory ? nullptr : static_cast<std::byte*>(operator new(bytes)),
                [](std::byte* memory) { operator delete(memory); }};
    }
    void upload(std::span<const std::byte> from, std::byte* to) override { std::ranges::copy(from, to); }
    void download(const std::byte* from, std::span<std::byte> to) override { std::copy_n(from, to.size(), to.data()); }
    void allReduce(const std::byte* input, std::byte* output, std::size_t elements, Dtype dtype) override {
        sum(input, output, elements, dtype);
    }

    void reduceScatter(const std::byte* input, std::byte* shard, std::size_t shardElements, Dtype dtype) override {
        sum(input + m_group.rank() * shardElements * sizeOf(dtype), shard, shardElements, dtype, input);
    }

    void allGather(std::byte* whole, std::size_t shardElements, Dtype dtype) override {
        const std::size_t bytes = shardElements * sizeOf(dtype);
        const std::vector shard(whole + m_group.rank() * bytes, whole + (m_group.rank() + 1) * bytes);
        m_group.allGather(shard, {whole, bytes * m_group.size()});
    }

    double timeUs(const std::function<void()>& work) override {
        m_calls = 0;
        work();
        return 100.0 * static_cast<double>(m_calls * (m_group.rank() + 1));
    }

private:
    /// Adds up, over all ranks, what stands as far into their `whole` as `part` does into ours.
    void sum(const std::byte* part, std::byte* output, std::size_t elements, Dtype dtype,
             const std::byte* whole = nullptr) {
        whole = whole ? whole : part;
        ++m_calls;
        std::fill_n(output, elements * sizeOf(dtype), std::byte{0});
        for (const std::byte* peer : m_group.gather(whole)) {
            addElements(dtype, peer + (part - whole), output, elements);
        }
        m_group.barrier();
    }

    RankGroup& m_group;
    std::size_t m_calls = 0;
};

/// The points of rank 0, which must be those of every rank.
std::vector<Point> measured(std::size_t ranks, const Shape& shape, const std::vector<Strategy>& strategies,
                            bool lastRankIsFull = false) {
    const auto all = ThreadGroup::run(ranks, [&](RankGroup& group) {
        ThreadBackend backend(group);
        backend.outOfMemory = lastRankIsFull && group.rank() + 1 == ranks;
        return measureShape(backend, group, shape, strategies);
    });
    for (const std::vector<Point>& points : all) {
        EXPECT_TRUE(std::ranges::equal(points, all.front(), [](const Point& a, const Point& b) {
            return a.status == b.status && a.samplesUs == b.samplesUs;
        }));
    }
    return all.front();
}

} // namespace

TEST(Measure, BothStrategiesAreRightForOddRanksAndSizes) {
    for (const char* dtype : {"bfloat16", "float16", "float32"}) {
        for (const Shape& shape : {Shape{dtype, 1, 1}, Shape{dtype, 7, 11}}) {
            for (const Point& point : measured(3, shape, strategiesOver("THREADS"))) {
                EXPECT_EQ(point.status, "ok") << point.strategy << ": " << point.reason;
            }
        }
    }
}

TEST(Measure, ASampleIsOneCallOnTheSlowestRank) {
    const Point point = measured(3, {"float32", 1, 4}, {{"LIBRARY", libraryAllReduce}}).at(0);
    EXPECT_GT(point.callsPerSample, 1);
    EXPECT_THAT(point.samplesUs, AllOf(testing::SizeIs(21), testing::Each(300)));
}

TEST(Measure, AWrongStrategyIsCaughtAndNeverTimed) {
    const auto missesLastElement = [](Backend& backend, const AllReduce& call) {
        backend.allReduce(call.input, call.output, call.elements - 1, call.dtype);
    };
    const auto wrongOnOneRank = [](Backend& backend, const AllReduce& call) {
        libraryAllReduce(backend, call);
        if (call.rank == 1) {
            addElements(call.dtype, call.input, call.output, 1);
        }
    };
    const auto repeatsFirstAnswer = [](Backend& backend, const AllReduce& call) {
        static thread_local std::vector<std::byte> first;
        libraryAllReduce(backend, call);
        if (first.empty()) {
            first.assign(call.output, call.output + call.elements * sizeOf(call.dtype));
        }
        std::ranges::copy(first, call.output);
    };
    const std::vector<Point> points = measured(2, {"bfloat16", 2, 8},
                                               {{"RIGHT", libraryAllReduce},
                                                {"SHORT", missesLastElement},
                                                {"ONE", wrongOnOneRank},
                                                {"STALE", repeatsFirstAnswer}});
    EXPECT_EQ(points.at(0).status, "ok");
    for (std::size_t at = 1; at < 4; ++at) {
        EXPECT_EQ(points.at(at).status, "wrong") << points[at].strategy;
        EXPECT_TRUE(points[at].samplesUs.empty());
    }
    EXPECT_THAT(points[1].reason, HasSubstr("element 15 is"));
    EXPECT_THAT(points[2].reason, HasSubstr("rank 1: element 0"));
}

TEST(Measure, ARankThatIsOffItsCoreMarksThePointDisturbed) {
    const auto dozes = [](Backend& backend, const AllReduce& call) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        libraryAllReduce(backend, call);
    };
    EXPECT_TRUE(measured(2, {"float32", 1, 4}, {{"DOZES", dozes}}).at(0).disturbed);
}

TEST(Measure, OneFullRankSkipsTheShapeOnAll) {
    const Point point = measured(3, {"float32", 1, 4}, strategiesOver("THREADS"), true).at(1);
    EXPECT_EQ(point.status, "skipped");
    EXPECT_THAT(point.reason, HasSubstr("rank 2: out of memory"));
}

} // namespace ringside
