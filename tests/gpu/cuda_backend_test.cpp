// The CUDA back end's host code, against stand-ins. Nothing here runs on a GPU.

#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"
#include "gpu/worker/measure.h"
#include "tests/gpu/fake_cuda/fake_cuda.h"
#include "tests/gpu/thread_group.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

class CudaStandIn : public testing::Test {
protected:
    CudaStandIn() { fake::settings() = {}; }

    static std::vector<Point> measure(RankGroup& group, const Shape& shape) {
        const std::unique_ptr<Backend> backend = makeCudaBackend(group);
        return measureShape(*backend, group, shape, strategiesOver(backend->library()));
    }

    static std::vector<Point> measureOn(std::size_t ranks, const Shape& shape) {
        return ThreadGroup::run(ranks, [&shape](RankGroup& group) { return measure(group, shape); }).front();
    }
};

} // namespace

TEST_F(CudaStandIn, BothStrategiesAreVerifiedAndTimedByTheStreamsClock) {
    for (const char* dtype : {"bfloat16", "float16", "float32"}) {
        const std::vector<Point> points = measureOn(3, {dtype, 5, 7});
        EXPECT_EQ(points.at(0).strategy, "NCCL");
        EXPECT_THAT(points.at(0).samplesUs, AllOf(Not(testing::IsEmpty()), testing::Each(fake::collectiveMs * 1000)))
            << points[0].reason;
        EXPECT_THAT(points.at(1).samplesUs, AllOf(Not(testing::IsEmpty()), testing::Each(fake::collectiveMs * 2000)))
            << points[1].reason;
    }
    EXPECT_EQ(fake::openHandles(), 0);
}

TEST_F(CudaStandIn, AFullDeviceSkipsTheShape) {
    fake::settings().largestAllocation = 100;
    EXPECT_EQ(measureOn(2, {"float32", 8, 8}).at(0).status, "skipped");
}

TEST_F(CudaStandIn, ALostPeerEndsTheWait) {
    fake::settings().peerLost = true;
    const Names errors =
        ThreadGroup::run(2, [](RankGroup& group) { return errorOf([&group] { measure(group, {"float32", 1, 8}); }); });
    EXPECT_THAT(errors, testing::Each("an NCCL collective failed: an NCCL error"));
}

TEST_F(CudaStandIn, TheProbeSaysWhatItFindsOrWhatIsMissing) {
    EXPECT_EQ(Nccl::load().version(), "2.21.3");
    EXPECT_EQ(probeCuda().gpus.at(3).architecture, 83);
    fake::settings().gpus = 0;
    EXPECT_TRUE(probeCuda().gpus.empty());
    fake::settings().driverVersion = 10020;
    EXPECT_THAT(errorOf(probeCuda), HasSubstr("the driver supports CUDA 10.2"));
    fake::settings().driverVersion = 0;
    EXPECT_EQ(errorOf(probeCuda), "no NVIDIA driver is installed");
}

} // namespace ringside
