// ringside-gpu-tests: what one GPU can check, with the ranks sharing it. It needs neither Qt nor MPI, and its times say
// nothing about links. Each test runs in forked processes, because CUDA does not survive a fork once it has started.

#include "gpu/collectives/checks/exercise.h"
#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"
#include "gpu/cuda/nccl_setup.h"
#include "gpu/cuda/stream.h"
#include "gpu/worker/measure.h"
#include "gpu/worker/sampling.h"
#include "tests/gpu/support/process_group.h"
#include "tests/gpu/support/thread_group.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <deque>
#include <iostream>

namespace ringside {
namespace {

using Check = std::function<std::string(Backend&)>;

const Names ourStrategies{"ONESHOT", "ONESHOT_PULL", "TWOSHOT", "RING"};
const Names fusions{"RESIDUAL_RMS_NORM", "RESIDUAL_RMS_NORM_QUANT_FP8", "RESIDUAL_RMS_NORM_QUANT_NVFP4"};
/// For ranks that are processes, which take turns on the GPU and so are slow.
const std::vector<Shape> fewShapes{{"float32", 5, 1001}, {"bfloat16", 3, 128, fusions[2]}};

/// Tensors grow with the GPU, up to 16384 x 8192, so that the same program suits a stand-in.
Shape largestShape() {
    int multiprocessors = 0;
    checkCuda(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0), "cudaDeviceGetAttribute");
    const auto scale = std::min<std::uint64_t>(std::bit_ceil(static_cast<unsigned>(multiprocessors)), 128);
    return {"bfloat16", scale * scale, 64 * scale};
}

/// Every type and fusion at awkward sizes.
std::vector<Shape> assortedShapes() {
    const std::uint64_t hidden = largestShape().hidden;
    std::vector<Shape> shapes{{"bfloat16", 1, 1},
                              {"float16", 7, 1001},
                              {"float32", hidden / 32 + 1, hidden},
                              {"float32", 3, hidden - 4, fusions[0]},
                              {"float32", 2, 20, fusions[1]}};
    for (const std::string& fusion : fusions) {
        shapes.push_back({"bfloat16", hidden / 32 + 1, 48, fusion});
        shapes.push_back({"float16", 2, hidden * 7 / 8, fusion});
    }
    return shapes;
}

/// Puts the strategies through all that a sweep does: a plain call, a graph, and the determinism test.
std::string faultAt(Backend& backend, const std::vector<Shape>& shapes, const Names& names) {
    std::vector<Strategy> strategies;
    for (const std::string& name : names) {
        strategies.push_back(strategyNamed(cudaLibrary, name));
    }
    for (const Shape& shape : shapes) {
        for (const Point& point : measureShape(backend, shape, strategies, {.trials = 2})) {
            if (point.status != "ok") {
                return fmt::format("{} at {} x {} {} {} {}: {}", point.strategy, shape.tokens, shape.hidden,
                                   shape.dtype, shape.fusion, shape.collective, point.reason);
            }
        }
    }
    return {};
}

/// One graph of different kernels and sizes, each on its own data and with no host in between, launched again and
/// again.
std::string faultInMixedGraph(Backend& backend) {
    const std::size_t hidden = largestShape().hidden;
    std::deque<Tensors> tensors;
    for (std::size_t call = 0; call < 17; ++call) {
        tensors.emplace_back(backend, Operands{.dtype = Dtype::Bfloat16,
                                               .fusion = call % 4 == 0 ? Fusion::Norm : Fusion::None,
                                               .rows = call % 2 == 0 ? 1 + call % 3 : hidden / 16,
                                               .hidden = hidden});
    }
    std::string fault = backend.peerObstacle();
    if (!fault.empty()) {
        return fault;
    }
    const auto kernelOf = [](std::size_t call) { return allPeerKernels.at(call * call / 7 % allPeerKernels.size()); };
    const Work replay = backend.record([&] {
        for (std::size_t call = 0; call < tensors.size(); ++call) {
            backend.runPeerKernel(kernelOf(call), tensors[call].call());
        }
    });
    for (std::uint32_t seed = 0; seed < 3 * tensors.size();) {
        std::deque<Exercise> exercises;
        for (const Tensors& call : tensors) {
            exercises.emplace_back(call, Inputs::OrderSensitive, seed++, sumOrderOf(kernelOf(exercises.size()))).load();
        }
        replay();
        for (const Exercise& exercise : exercises) {
            fault += exercise.findMismatch();
        }
    }
    return fault;
}

std::string runOn(RankGroup& group, const BackendOptions& options, const Check& check) {
    const std::unique_ptr<Backend> backend = makeCudaBackend(group, options);
    std::string fault = group.firstComplaint(check(*backend));
    backend->finish();
    return fault;
}

std::string inThreads(std::size_t ranks, const Check& check, BackendOptions options = {}) {
    options.sharedDevice = options.oneProcess = true;
    return runInProcesses(1, [&](RankGroup& /*alone*/) {
        // Otherwise one rank's kernel can be queued behind another's, which is waiting for it.
        setenv("CUDA_MODULE_LOADING", "EAGER", 1);
        setenv("CUDA_DEVICE_MAX_CONNECTIONS", "32", 1);
        return ThreadGroup::run(ranks, [&](RankGroup& group) { return runOn(group, options, check); }).front();
    });
}

std::string inProcesses(std::size_t ranks, const Check& check, BackendOptions options = {}) {
    options.sharedDevice = true;
    return runInProcesses(ranks, [&](RankGroup& group) {
        setUpNccl(options);
        return runOn(group, options, check);
    });
}

/// Otherwise a test of one transport could pass on the other.
std::string faultOver(std::string_view transport, Backend& backend, const std::vector<Shape>& shapes) {
    const std::string fault = faultAt(backend, shapes, ourStrategies);
    return !fault.empty() || backend.kernelTransport() == transport
               ? fault
               : fmt::format("the data went through {}. {}", backend.kernelTransport(), backend.ipcFailure());
}

double medianUs(const std::function<double(const Work&)>& timeUs, const Work& once) {
    constexpr std::uint64_t calls = 5;
    std::vector<double> samples(9);
    std::ranges::generate(samples, [&] {
        // Keeps the GPU busy while the timed calls are queued.
        once();
        return timeUs(repeated(once, calls)) / calls;
    });
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// Prints the fusion's bandwidth beside that of a copy of the same tensor, and returns what is wrong with its result.
std::string benchmark(Backend& backend, const std::string& fusion, std::size_t rows, std::size_t hidden) {
    const Tensors tensors(backend,
                          {.dtype = Dtype::Bfloat16, .fusion = fusionNamed(fusion), .rows = rows, .hidden = hidden});
    if (!tensors.obstacle().empty()) {
        return tensors.obstacle();
    }
    const Operands& call = tensors.call();
    const Exercise exercise(tensors, Inputs::OrderSensitive, 0);
    exercise.load();
    // Waits for the load, since the copies go on another stream.
    backend.timeUs([] {});
    backend.warmUp();

    // On one rank, the copy is the all-reduce.
    Stream stream(0, 60, [] {});
    const double copyUs = medianUs(
        [&](const Work& work) { return stream.timeUs(work); },
        [&] {
            checkCuda(cudaMemcpyAsync(call.sum, call.input, call.bytes(), cudaMemcpyDeviceToDevice, stream.get()),
                      "cudaMemcpyAsync");
        });
    const double fusionUs =
        medianUs([&](const Work& work) { return backend.timeUs(work); }, [&] { backend.fuse(call); });
    const double copyGbs = static_cast<double>(2 * call.bytes()) / copyUs / 1000;
    const double fusionGbs = static_cast<double>(3 * call.bytes() + call.outputBytes()) / fusionUs / 1000;
    std::cout << fmt::format("{}, {} x {}: {:.1f} us, {:.0f} GB/s; copy {:.0f} GB/s; {:.0f} % of the copy{}\n", fusion,
                             rows, hidden, fusionUs, fusionGbs, copyGbs, fusionGbs / copyGbs * 100,
                             backend.emulates(call.fusion) ? " (emulated)" : "");
    return exercise.findMismatch();
}

class OneGpu : public testing::Test {
protected:
    void SetUp() override {
        const std::string obstacle =
            runInProcesses(1, [](RankGroup& /*alone*/) { return probeCuda().gpus.empty() ? "CUDA finds no GPU" : ""; });
        if (!obstacle.empty()) {
            GTEST_SKIP() << obstacle;
        }
    }
};

class OneGpuWithNccl : public OneGpu {
protected:
    void SetUp() override {
        OneGpu::SetUp();
        if (const std::string obstacle = runInProcesses(1, [](RankGroup& /*alone*/) { return Nccl::load(), ""; });
            !IsSkipped() && !obstacle.empty()) {
            GTEST_SKIP() << obstacle;
        }
    }
};

} // namespace

TEST_F(OneGpu, EveryKernelIsRightInPlainCallsAndInGraphs) {
    for (const std::size_t ranks : {2, 3}) {
        EXPECT_EQ(inThreads(ranks, [](Backend& backend) { return faultAt(backend, assortedShapes(), ourStrategies); }),
                  "")
            << ranks << " ranks";
    }
}

TEST_F(OneGpu, KernelsAndSizesCanBeMixedInAGraph) {
    EXPECT_EQ(inThreads(3, faultInMixedGraph), "");
}

TEST_F(OneGpu, KernelsTakeUpToEightRanks) {
    const Check check = [](Backend& backend) {
        return faultAt(backend, {{"bfloat16", 3, largestShape().hidden / 4, fusions[0]}}, ourStrategies);
    };
    for (const std::size_t ranks : {4, 5, 8}) {
        EXPECT_EQ(inThreads(ranks, check), "") << ranks << " ranks";
    }
}

TEST_F(OneGpu, KernelsTakeTheLargestTensor) {
    const Check check = [](Backend& backend) {
        Shape fused = largestShape();
        fused.fusion = fusions[1];
        return faultAt(backend, {largestShape(), fused}, ourStrategies);
    };
    EXPECT_EQ(inThreads(2, check), "");
}

TEST_F(OneGpu, AKernelGivesUpOnAMissingRank) {
    for (const PeerKernel kernel : allPeerKernels) {
        const Check check = [kernel](Backend& backend) {
            const Tensors tensors(backend, {.rows = 1, .hidden = 64});
            std::string fault = backend.peerObstacle();
            try {
                if (fault.empty() && backend.group().rank() == 0) {
                    backend.timeUs([&] { backend.runPeerKernel(kernel, tensors.call()); });
                }
            } catch (const PeerMissing& error) {
                fault = error.what();
            }
            backend.group().barrier();
            return fault;
        };
        EXPECT_EQ(inThreads(2, check, {.deadlineSeconds = 3}),
                  "rank 0: the kernel of rank 0 heard nothing from rank 1 in 1.5 s");
    }
}

TEST_F(OneGpu, KernelsWorkOverIpcBetweenProcesses) {
    EXPECT_EQ(inProcesses(3, [](Backend& backend) { return faultOver(transport::oneGpu, backend, fewShapes); }), "");
}

TEST_F(OneGpu, KernelsWorkThroughHostMemory) {
    const Check few = [](Backend& backend) { return faultOver(transport::hostMemory, backend, fewShapes); };
    const Check assorted = [](Backend& backend) { return faultOver(transport::hostMemory, backend, assortedShapes()); };
    EXPECT_EQ(inThreads(2, assorted, {.avoidsPeerAccess = true}), "");
    EXPECT_EQ(inThreads(4, faultInMixedGraph, {.avoidsPeerAccess = true}), "");
    EXPECT_EQ(inProcesses(3, few, {.avoidsPeerAccess = true}), "");
}

// No kernel here waits for another, so a tool that runs them one at a time can check them.
TEST_F(OneGpu, FusionsAloneAreRight) {
    const Check check = [](Backend& backend) {
        std::string fault;
        for (const std::string& fusion : fusions) {
            for (const std::size_t hidden : {std::size_t{48}, largestShape().hidden * 3 / 2}) {
                const Tensors tensors(
                    backend, {.dtype = Dtype::Float16, .fusion = fusionNamed(fusion), .rows = 5, .hidden = hidden});
                const Exercise exercise(tensors, Inputs::OrderSensitive, 0);
                exercise.load();
                // On one rank, the input is the sum.
                Operands call = tensors.call();
                call.sum = const_cast<std::byte*>(call.input);
                backend.fuse(call);
                fault += exercise.findMismatch();
            }
        }
        return fault;
    };
    EXPECT_EQ(inThreads(1, check), "");
}

TEST_F(OneGpu, TheSensorsAnswerUnderLoad) {
    const Check check = [](Backend& backend) {
        const GpuReading reading = backend.warmUp();
        std::cout << fmt::format(
            "Under load: {} MHz, memory {} MHz, {} mW, {} C, throttle reasons {:#x}, PCIe Gen{} x{}\n",
            reading.smClockMhz, reading.memoryClockMhz, reading.powerMilliwatts, reading.temperatureC,
            reading.throttleReasons, reading.pcieGeneration, reading.pcieWidth);
        return reading.smClockMhz > 0 && reading.temperatureC > 0 && reading.throttleReasons >= 0
                   ? ""
                   : "NVML does not tell the clock, the temperature or the throttle reasons";
    };
    EXPECT_EQ(inThreads(1, check), "");
}

TEST_F(OneGpuWithNccl, ItsLogTellsItsChoice) {
    const Check check = [](Backend& backend) {
        const Route route = surveyShape(backend, fewShapes.front(), strategyNamed(cudaLibrary, "NCCL")).route;
        const bool told = route.transport == transport::network &&
                          (!Nccl::load().isAtLeast(20) || !route.protocol.empty()) &&
                          (!Nccl::load().isAtLeast(24) || route.channels > 0);
        return told || backend.group().rank() > 0 ? ""
                                                  : fmt::format("it tells '{}', '{}' and {} channels", route.transport,
                                                                route.protocol, route.channels);
    };
    EXPECT_EQ(inProcesses(2, check, {.survey = true}), "");
}

TEST_F(OneGpuWithNccl, ItWorksAgainAfterRefusingACall) {
    const Check check = [](Backend& backend) {
        // There is no tree for a reduce-scatter. Before 2.24, NCCL takes the ring instead of refusing.
        setenv("NCCL_ALGO", "TREE", 1);
        const bool refused = !faultAt(backend, {fewShapes.front()}, {"RS_AG"}).empty();
        return refused || !Nccl::load().isAtLeast(24) ? faultAt(backend, fewShapes, {"NCCL"}) : "nothing was refused";
    };
    EXPECT_EQ(inProcesses(2, check), "");
}

TEST_F(OneGpuWithNccl, ItRunsEveryCollectiveAndFusion) {
    const Check check = [](Backend& backend) {
        std::string fault = faultAt(backend, assortedShapes(), {"NCCL", "RS_AG"});
        for (const char* collective : {"all_gather", "reduce_scatter", "all_to_all", "send_recv", "broadcast"}) {
            fault += faultAt(backend, {{"bfloat16", 3, 1001, "NONE", collective}}, {"NCCL"});
        }
        return fault;
    };
    EXPECT_EQ(inProcesses(2, check), "");
}

TEST_F(OneGpu, BenchmarkOfTheFusionsBesideADeviceCopy) {
    const Check check = [](Backend& backend) {
        std::cout << "On " << probeCuda().gpus.front().name << ", in bfloat16:\n";
        const Shape largest = largestShape();
        std::string fault;
        for (const std::string& fusion : fusions) {
            for (const std::size_t rows : {largest.tokens / 4, largest.tokens}) {
                fault += benchmark(backend, fusion, rows, largest.hidden);
            }
        }
        return fault;
    };
    EXPECT_EQ(inThreads(1, check), "");
}

} // namespace ringside
